"""Dutch."""

from multiseg.lang._language import Language, counted, from_zero, groups, meanings, tens, words

LANGUAGE = Language(
    stop_words=words("""
        de het een deze dit die dat geen ik jij je hij zij ze wij we jullie mij me hem haar ons hun
        hen zich men mijn zijn onze wie wat waar wanneer hoe welke ben bent is was waren geweest heb
        hebt heeft hebben had hadden wordt worden werd werden kan kunnen moet moeten zal zullen zou
        aan bij door in met na naar om onder op over tegen te tot tussen uit van voor zonder tijdens
        en of maar want omdat als dan toen terwijl niet ook nog al wel zeer heel zo er hier daar nu
        meer veel alle andere ja nee eh nou dus
    """),
    negations=words("niet geen nooit niets niemand noch zonder tenzij behalve"),
    false_negations=words("niet_alleen al_dan_niet of_niet"),
    decimal_mark=",",
    denials=words("ontbre-/ekt/ken weiger-/t/de verboden uitgesloten nauwelijks zelden"),
    denying_form=r"on(?!der|ze|t|geveer)(\w{4,})|\w{3,}lo(?:os|ze)",
    hedges=words("ongeveer circa bijna ruim rond dan minstens"),
    fates=meanings("""
        dead: doden gedood omgekomen overleden; hurt: gewond/en; missing: vermist/en;
        held: aangehouden gearresteerd; saved: gered geëvacueerd
    """),
    numbers={
        **from_zero("""
            nul, één, twee, drie, vier, vijf, zes, zeven, acht, negen, tien, elf, twaalf, dertien,
            veertien, vijftien, zestien, zeventien, achttien, negentien
        """),
        **tens("""
            twintig, dertig, veertig, vijftig, zestig, zeventig, tachtig, negentig
        """),
        **meanings("0.5: half halve; 1.5: anderhalf anderhalve"),
    },
    scales=meanings("""
        12: dozijn; 100: honderd; 1e3: duizend; 1e6: miljoen mln; 1e9: miljard mld;
        1e12: biljoen
    """),
    ordinals=counted("""
        eerste, tweede, derde, vierde, vijfde, zesde, zevende, achtste, negende, tiende
    """),
    articles=words("een"),
    number_links=words("en ën"),
    range_links=words("tot of en à"),
    ordinal_endings=words("e de ste"),
    months=counted("""
        januari, februari, maart, april, mei, juni, juli, augustus, september, oktober,
        november, december
    """),
    weekdays=counted("""
        maandag, dinsdag, woensdag, donderdag, vrijdag, zaterdag, zondag
    """),
    units=meanings("""
        second: seconde/n; minute: minuut minuten; hour: uur uren; day: dag/en kalenderdag/en;
        working day: werkdag/en; week: week weken; month: maand/en; year: jaar jaren;
        %: procent; percentage point: procentpunt/en; EUR: euro; USD: dollar; GBP: pond;
        cent: cent; mm: millimeter; cm: centimeter; m: meter; km: kilometer;
        m²: vierkante_meter; km²: vierkante_kilometer; ha: hectare; mg: milligram; g: gram;
        kg: kilogram kilo; t: ton; l: liter; °: graad graden
    """),
    references=words("""
        artikel/en art. lid paragraaf afdeling hoofdstuk bijlage versie nummer nr. figuur
        tabel pagina blz.
    """),
    modals=meanings("""
        must: moet/en dient dienen verplicht zal zullen gehouden de_plicht; may: mag mogen kan
        kunnen gerechtigd bevoegd het_recht; should: zou/den; try: streeft streven
    """),
    weak_modals=words("kan kunnen"),
    bounds=meanings("""
        at least: minimaal minstens ten_minste tenminste; at most: maximaal hoogstens ten_hoogste;
        more: meer_dan; less: minder_dan; by: uiterlijk; not before: op_zijn_vroegst; before: vóór
        voordat vooraf; after: na nadat; at once: onmiddellijk; promptly: onverwijld; only: alleen
        uitsluitend slechts; written: schriftelijk/e
    """),
    figure_bounds=meanings("more: boven; less: onder; by: binnen tot; from: vanaf"),
    opposites=meanings("""
        include yes: inclusief inbegrepen; include no: exclusief uitgesloten; allow yes:
        toegestaan; allow no: verboden; accept yes: aanvaard/t/en; accept no: weiger-/t/en; grow
        up: verho-/ogd/ogt/gen; grow down: verla-/agd/agt/gen; join and: en; join or: of; sum
        gross: bruto; sum net: netto
    """),
    per=words("per"),
    rates=meanings("""
        day: dagelijks per_dag elke_dag iedere_dag; week: wekelijks per_week elke_week iedere_week;
        month: maandelijks/e per_maand elke_maand iedere_maand; quarter: per_kwartaal; year:
        jaarlijks/e per_jaar elk_jaar ieder_jaar
    """),
    parties=meanings("""
        buyer: koper klant afnemer; seller: verkoper leverancier; landlord: verhuurder; tenant:
        huurder; employer: werkgever; employee: werknemer; client: opdrachtgever; contractor:
        opdrachtnemer aannemer; lender: schuldeiser; borrower: schuldenaar; insurer: verzekeraar;
        insured: verzekerde; carrier: vervoerder
    """),
    conditions=meanings("if: als indien mits; unless: tenzij behalve; even if: ook_als zelfs_als"),
    terms=groups("""
        herstellen repareren; vervangen omruilen; terugbetalen vergoeden; betalen voldoen betaling;
        leveren levering ontvangst; bestelling; factuur; ondertekening; verzending; opzeggen
        beëindigen ontbinden; opschorten; verlengen; verwijderen vernietigen wissen; bewaren
        opslaan; verkopen; kopen; verhuren; gratis kosteloos; tijdelijk voorlopig; permanent
        definitief; vrijwillig optioneel; verplicht; beginnen begint starten start aanvangen;
        eindigen eindigt aflopen verloopt stopt; vooruit; achteraf; alle elke iedere; sommige
        enkele; geheel volledig; gedeeltelijk deels; open geopend; gesloten dicht; eerste; laatste;
        stijgen stijgt; dalen daalt; privé; zakelijk commercieel; mondeling; binnen; buiten
    """),
    fillers=words("""
        hierbij hiermee voornoemde betreffende tevens voorts uitdrukkelijk bedrag_van periode_van
    """),
    opposite_affixes=groups("-gever -nemer; in- uit- ex-; voor- na-; boven- onder-"),
    clauses=words("artikel/en art. paragraaf hoofdstuk"),
    own_text=words("van_deze van_dit van_de_overeenkomst"),
    other_text=words("van"),
)
