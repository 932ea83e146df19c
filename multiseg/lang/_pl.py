"""Polish."""

from multiseg.lang._language import (
    Language,
    counted,
    from_zero,
    groups,
    hundreds,
    meanings,
    tens,
    words,
)

LANGUAGE = Language(
    stop_words=words("""
        ja ty on ona ono my wy oni one się go mu jej jego ich im nas mnie ten ta to te tego tej
        tym tych który która które którzy których co kto gdzie kiedy jak jest są był była było
        były być będzie ma mają może we ze na do od po za przez dla przy przed nad pod bez między
        oraz lub albo ale że bo czy gdy jeśli aby niż nie tak też także również tylko już jeszcze
        bardzo więc tu tam jednak jako wszystko
    """),
    negations=words("""
        nie nigdy żaden żadn-/a/e/ego/ej/ych nic nikt ani bez
    """),
    false_negations=words("nie_tylko"),
    doubles_negations=True,
    decimal_mark=",",
    denials=words("brak/uje odm-/awia/ówił zakaz/ane zabronione rzadko"),
    denying_form=r"nie(?!co|dziel|miec|któ)(\w{4,})",
    hedges=words("około ok prawie ponad niemal niż najmniej"),
    fates=meanings("""
        dead: zginęł-/o/y zabitych; hurt: rann-/ych/e; missing: zaginionych;
        held: zatrzyman-/o/ych
    """),
    numbers={
        **from_zero("""
            zero, jeden jedn-/a/o/ego/ej/ym, dwa dwie dwóch dwu, trzy trzech, cztery czterech,
            pięć pięciu, sześć sześciu, siedem siedmiu, osiem ośmiu, dziewięć dziewięciu, dziesięć
            dziesięciu, jeden-/aście/astu, dwan-/aście/astu, trzyn-/aście/astu,
            cztern-/aście/astu, piętn-/aście/astu, szesn-/aście/astu, siedemn-/aście/astu,
            osiemn-/aście/astu, dziewiętn-/aście/astu
        """),
        **tens("""
            dwadzieścia dwudziestu, trzydzie-/ści/stu, czterdzie-/ści/stu, pięćdziesi-/ąt/ęciu,
            sześćdziesi-/ąt/ęciu, siedemdziesi-/ąt/ęciu, osiemdziesi-/ąt/ęciu,
            dziewięćdziesi-/ąt/ęciu
        """),
        **hundreds("""
            sto stu, dwieście dwustu, trzyst-/a/u, czteryst-/a/u, pięćset, sześćset, siedemset,
            osiemset, dziewięćset
        """),
        **meanings("0.5: pół; 1.5: półtor-/a/ej"),
    },
    scales=meanings("""
        1e3: tysiąc/a/e tysięcy tys/.; 1e6: milion/a/y/ów mln; 1e9: miliard/a/y/ów mld
    """),
    ordinals=counted("""
        pierwsz-/y/a/e/ego/ej/ym, drug-/i/a/ie/iego/iej/im, trzec-/i/ia/ie/iego/iej/im
    """),
    range_links=words("do lub albo i"),
    months=counted("""
        styczeń styczni-/a/u, lut-/y/ego/ym, marzec marc-/a/u, kwiecień kwietni-/a/u, maj/a/u,
        czerwiec czerwc-/a/u, lipiec lipc-/a/u, sierpień sierpni-/a/u, wrzesień wrześni-/a/u,
        październik/a/u, listopad/a/zie, grudzień grudni-/a/u
    """),
    weekdays=counted("""
        poniedział-/ek/ku, wtor-/ek/ku, środ-/a/ę/y, czwart-/ek/ku, piąt-/ek/ku, sobot-/a/ę/y,
        niedziel-/a/ę/i
    """),
    units=meanings("""
        second: sekund/a/y; minute: minut/a/y/ę; hour: godzin/a/y/ę godz.; day: dzień
        dni/a/ach; working day: dzień_roboczy dni_robocz-/e/ych; week: tydzień
        tygodni/e/a/ach; month: miesiąc/e/a/ach miesięcy; year: rok/u lat/a/ach; %: procent
        proc.; PLN: złot-/y/e/ych; EUR: euro; USD: dolar/y/ów; cm: centymetr/y/ów;
        m: metr/y/ów; km: kilometr/y/ów; ha: hektar/y/ów; g: gram/y/ów; kg: kilogram/y/ów;
        t: ton/a/y; l: litr/y/ów; °: stopni/e
    """),
    references=words("""
        artykuł art. ustęp ust. punkt pkt paragraf rozdział załącznik wersj-/a/i numer nr
        rysunek tabela stron-/a/ie
    """),
    modals=meanings("""
        must: musi muszą zobowiązan-/y/a/i/e obowiązan-/y/a/i zobowiązuj-/e/ą należy ma_obowiązek;
        may: może mogą uprawnion-/y/a/e ma_prawo wolno; should: powin-/ien/na/no/ni/ny
    """),
    bounds=meanings("""
        at least: co_najmniej przynajmniej minimum nie_mniej_niż; at most: najwyżej maksymalnie
        nie_więcej_niż; more: więcej_niż powyżej ponad; less: mniej_niż poniżej; by: najpóźniej
        nie_później_niż; not before: najwcześniej nie_wcześniej_niż; before: przed; at once:
        natychmiast; promptly: niezwłocznie; only: tylko wyłącznie jedynie; written:
        pisemn-/ie/a/ej/ą na_piśmie
    """),
    figure_bounds=meanings("by: do w_ciągu w_terminie; from: od; after: po"),
    opposites=meanings("""
        include yes: obejmuj-/e/ą zawiera/ją wliczon-/y/a/e; include no: wyłącza/ją wyklucza/ją;
        allow yes: dozwolon-/y/a/e; allow no: zabronion-/y/a/e zakazan-/y/a/e; grow up: zwiększa
        wzrasta; grow down: zmniejsza maleje; join and: i oraz; join or: lub albo; sum gross:
        brutto; sum net: netto
    """),
    rates=meanings("""
        day: dziennie codziennie; week: tygodniowo co_tydzień; month: miesięcznie co_miesiąc;
        quarter: kwartalnie co_kwartał; year: rocznie co_roku co_rok corocznie
    """),
    parties=meanings("""
        buyer: kupując-/y/ego/emu klient/a/owi; seller: sprzedawc-/a/y/ę sprzedając-/y/ego/emu
        dostawc-/a/y/ę; landlord: wynajmując-/y/ego/emu; tenant: najemc-/a/y/ę; employer:
        pracodawc-/a/y/ę; employee: pracownik/a/owi; client: zamawiając-/y/ego/emu
        zleceniodawc-/a/y; contractor: wykonawc-/a/y/ę zleceniobiorc-/a/y; lender: wierzyciel/a/owi
        pożyczkodawc-/a/y; borrower: dłużnik/a/owi pożyczkobiorc-/a/y
    """),
    conditions=meanings("""
        if: jeśli jeżeli o_ile pod_warunkiem; unless: chyba_że z_wyjątkiem; even if: nawet_jeśli
    """),
    terms=groups("""
        napraw-/ić/a/y/ia; wymie-/nić/nia wymian-/a/y; zwró-/cić/ci zwrot/u zwraca;
        zapła-/cić/ta/ty/cie płaci uiszcza; dostar-/czyć/cza dostaw-/a/y/ie; zamówieni-/e/a/u;
        wypowiedzieć rozwiązać; zawiesić; przedłużyć; usunąć zniszczyć; przechowywać; sprzedać;
        kupić nabyć; bezpłatn-/y/a/e/ie; płatn-/y/a/e odpłatn-/y/a/e/ie; zaczyna/ją rozpoczyna/ją;
        kończy kończą wygasa/ją; góry; dołu; wszystkie każd-/y/a/e; niektóre część; otwart-/y/a/e;
        zamknięt-/y/a/e; pierwsz-/y/a/e/ego; ostatni/a/e/ego; obowiązkow-/y/a/e/o;
        dobrowoln-/y/a/e/ie; ustn-/ie/a/ej
    """),
    fillers=words("niniejsz-/y/a/e/ym/ej/ego ponadto również także"),
    opposite_affixes=groups("-dawca -biorca"),
    clauses=words("artykuł art. punkt pkt paragraf rozdział"),
    other_text=words("ustawy kodeksu rozporządzenia"),
)
