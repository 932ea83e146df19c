"""Italian."""

from multiseg.lang._language import Language, counted, from_zero, groups, meanings, tens, words

LANGUAGE = Language(
    stop_words=words("""
        il lo la gli le un uno una del dello della dei degli delle dell al allo alla ai agli alle
        all dal dalla dai nel nella nei nelle nell sul sulla sui questo questa questi queste
        quello quella mio mia suo sua suoi sue nostro loro io tu lui lei noi voi mi ti si ci vi ne
        che chi cui quale dove quando come sono sei è siamo era erano fu essere stato stata ho ha
        hanno aveva avere può possono di da in con su per tra fra senza dopo prima durante ed ma
        però se perché mentre non sì no molto più meno anche già ancora solo così qui poi tutto
        tutti tutte altro altri ogni stesso ehm cioè allora
    """),
    negations=words("""
        non mai nessun/a/o niente nulla né senza salvo tranne
    """),
    false_negations=words("non_solo senza_dubbio"),
    doubles_negations=True,
    decimal_mark=",",
    denials=words("""
        manca/no assenza neg-/a/ato rifiut-/a/ato vietat-/o/a esclus-/o/a impossibile raramente
    """),
    hedges=words("circa quasi oltre più meno almeno fino"),
    fates=meanings("""
        dead: mort-/i/e uccis-/i/e; hurt: ferit-/i/e; missing: dispers-/i/e;
        held: arrestat-/i/e; saved: salvat-/i/e evacuat-/i/e
    """),
    numbers={
        **from_zero("""
            zero, , due, tre tré, quattro, cinque, sei, sette, otto, nove, dieci, undici, dodici,
            tredici, quattordici, quindici, sedici, diciassette, diciotto, diciannove
        """),
        **tens("""
            vent/i, trent/a, quarant/a, cinquant/a, sessant/a, settant/a, ottant/a, novant/a
        """),
        **meanings("0.5: mezz-/o/a"),
    },
    scales=meanings("""
        12: dozzin-/a/e; 100: cento; 1e3: mille mila; 1e6: milion-/e/i; 1e9: miliard-/o/i
    """),
    ordinals=counted("""
        primo, seconda, terz-/o/a, quart-/o/a, quint-/o/a, sest-/o/a, settim-/o/a, ottav-/o/a,
        non-/o/a, decim-/o/a
    """),
    articles=words("un/o/a/'"),
    number_links=words("e di"),
    range_links=words("a o e al"),
    ordinal_endings=words("º ª"),
    months=counted("""
        gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre,
        novembre, dicembre
    """),
    weekdays=counted("""
        lunedì, martedì, mercoledì, giovedì, venerdì, sabato, domenica
    """),
    units=meanings("""
        second: second-/o/i; minute: minut-/o/i; hour: or-/a/e; day: giorn-/o/i; working
        day: giorno_lavorativo giorni_lavorativi; week: settiman-/a/e; month: mes-/e/i;
        year: ann-/o/i; decade: decenni/o; %: per_cento percento; percentage
        point: punti_percentuali; EUR: euro; USD: dollar-/o/i; CHF: franc-/o/hi
        franchi_svizzeri; GBP: sterlin-/a/e; cent: centesimi; mm: millimetr-/o/i;
        cm: centimetr-/o/i; m: metr-/o/i; km: chilometr-/o/i; m²: metri_quadr-/i/ati;
        km²: chilometri_quadrati; ha: ettar-/o/i; mg: milligramm-/o/i; g: gramm-/o/i;
        kg: chilogramm-/o/i chil-/o/i; t: tonnellat-/a/e; l: litr-/o/i; °: grad-/o/i
    """),
    references=words("""
        articol-/o/i art. comma capoverso cpv. paragrafo sezione clausola capitolo allegato
        versione numero n. figura tabella pagina pag.
    """),
    modals=meanings("""
        must: deve devono dovrà dovranno tenut-/o/a/i obbligat-/o/a/i si_impegna/no si_obbliga/no
        obbligo_di; may: può possono potrà potranno diritto_di facoltà_di autorizzat-/o/a; should:
        dovrebbe/ro
    """),
    bounds=meanings("""
        at least: almeno minim-/o/a non_meno_di; at most: massim-/o/a non_più_di; more: più_di
        superiore; less: meno_di inferiore; by: entro non_oltre; before: prima previ-/o/a; after:
        dopo; until: fino_a/l; at once: immediatamente; promptly: senza_indugio; only: solo
        soltanto esclusivamente; written: scritt-/o/a per_iscritto
    """),
    figure_bounds=meanings("more: oltre sopra; less: sotto; from: dal a_partire_da/l"),
    opposites=meanings("""
        include yes: inclu-/de/dono/so/sa/si/se compre-/nde/so/sa; include no:
        esclu-/de/dono/so/sa/si/se; allow yes: consentit-/o/a permess-/o/a; allow no: vietat-/o/a;
        accept yes: accett-/a/are; accept no: rifiut-/a/are; grow up: aument-/a/are; grow down:
        diminui-/sce/re ridu-/ce/rre; join and: e; join or: o oppure; need yes: obbligatori-/o/a;
        need no: facoltativ-/o/a; sum gross: lord-/o/a; sum net: nett-/o/a
    """),
    rates=meanings("""
        day: al_giorno giornalier-/o/a ogni_giorno; week: settimanal-/e/i/mente ogni_settimana;
        month: mensil-/e/i/mente al_mese ogni_mese; quarter: trimestral-/e/i/mente; year:
        annu-/o/a/i/ale/almente all'anno ogni_anno
    """),
    parties=meanings("""
        buyer: acquirente compratore cliente; seller: venditore fornitore; landlord: locatore
        proprietario; tenant: conduttore inquilino; employer: datore; employee: lavoratore
        dipendente; client: committente; contractor: appaltatore; lender: creditore; borrower:
        debitore; assignor: cedente; assignee: cessionario; insurer: assicuratore; insured:
        assicurato; carrier: vettore
    """),
    conditions=meanings("""
        if: se qualora purché a_condizione; unless: salvo tranne a_meno_che eccetto; even if:
        anche_se
    """),
    terms=groups("""
        riparare riparazione; sostituire sostituzione; rimborsare restituire rimborso; pagare
        versare corrispondere pagamento; consegnare consegna ricevimento; ordine; fattura; firma;
        spedizione invio; risolvere recedere annullare; sospendere; rinnovare prorogare; cancellare
        distruggere eliminare; conservare; vendere; acquistare comprare; gratuito; oneroso;
        temporaneo provvisorio; permanente definitivo; iniziare cominciare inizio; terminare finire
        scadere cessare fine; anticipato anticipo; posticipato; tutti tutte ogni; alcuni alcune
        parte; aperto; chiuso; primo; ultimo; rinunciare; privato personale; commerciale; orale
        verbale verbalmente; informare avvisare comunicare
    """),
    fillers=words("""
        presente suddett-/o/a predett-/o/a debitamente inoltre altresì espressamente somma_di
        importo_di periodo_di
    """),
    opposite_affixes=groups("in- im- es-"),
    clauses=words("articol-/o/i art. paragrafo sezione clausol-/a/e capitolo"),
    own_text=words("del_presente della_presente del_contratto"),
    other_text=words("del della"),
)
