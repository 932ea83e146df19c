"""German."""

from multiseg.lang._language import Language, counted, from_zero, groups, meanings, tens, words

LANGUAGE = Language(
    stop_words=words("""
        der die das den dem des ein eine einen einem einer eines kein keine dieser diese dieses
        diesen diesem ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen sich man
        mein meine sein seine seinen seiner seinem ihre ihren ihrer ihrem unser unsere bin bist
        ist sind war waren gewesen habe hat haben hatte hatten wird werden wurde wurden worden
        kann können konnte muss müssen soll sollen will wollen würde wäre an am auf aus bei beim
        bis durch für gegen in im ins mit nach ohne seit über um unter von vom vor während wegen
        zu zum zur zwischen und oder aber denn dass weil wenn ob als wie sondern sowie nicht auch
        nur noch schon sehr so da dann hier dort doch jedoch mehr immer wieder was wer wo warum
        alle alles viele etwas dabei damit dazu ja nein äh ähm halt mal also
    """),
    negations=words("""
        nicht kein/e/en/em/er/es nie niemals nichts niemand ohne weder außer ausser
    """),
    false_negations=words("nicht_nur oder_nicht"),
    decimal_mark=",",
    denials=words("""
        fehl-/t/en/te/ten verweiger-/t/te/ten verboten untersagt ausgeschlossen abgelehnt kaum
        selten
    """),
    denying_form=r"un(?!ter|ser|iv|ion|fall)(\w{4,})|\w{3,}los(?:e[mnrs]?)?",
    hedges=words("""
        etwa rund circa ca ungefähr knapp fast gut über unter als mindestens zu
    """),
    fates=meanings("""
        dead: getötet tot/e/en starben gestorben todesopfer; hurt: verletzt/e/en verwundet;
        missing: vermisst/e; held: festgenommen verhaftet; saved: gerettet evakuiert überlebende
    """),
    numbers={
        **from_zero("""
            null, eins, zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn, elf, zwölf,
            dreizehn, vierzehn, fünfzehn, sechzehn, siebzehn, achtzehn, neunzehn
        """),
        **tens("""
            zwanzig, dreißig dreissig, vierzig, fünfzig, sechzig, siebzig, achtzig, neunzig
        """),
        **meanings("0.5: halb/e/en/es; 1.5: anderthalb eineinhalb"),
    },
    scales=meanings("""
        12: Dutzend; 100: hundert; 1e3: tausend Tsd.; 1e6: Million/en Mio/.; 1e9: Milliarde/n
        Mrd/.; 1e12: Billion/en
    """),
    ordinals=counted("""
        erste/n/r/s/m, zweite/n/r/s/m, dritte/n/r/s/m, vierte/n/r/s/m, fünfte/n/r/s/m,
        sechste/n/r/s/m, siebte/n/r/s/m
    """),
    articles=words("ein/e/en/em/er/es"),
    number_links=words("und"),
    range_links=words("bis oder und"),
    months=counted("""
        Januar Jänner Jan, Februar Feb, März, April Apr, Mai, Juni, Juli, August Aug,
        September Sep Sept, Oktober Okt, November Nov, Dezember Dez
    """),
    weekdays=counted("""
        Montag, Dienstag, Mittwoch, Donnerstag, Freitag, Samstag Sonnabend, Sonntag
    """),
    units=meanings("""
        second: Sekunde/n; minute: Minute/n; hour: Stunde/n Std.; day: Tag/e/en/es
        Kalendertag/e/en; working day: Werktag/e/en Arbeitstag/e/en; week: Woche/n;
        month: Monat/e/en/s Kalendermonat/e/en; year: Jahr/e/en/es; decade: Jahrzehnt/e/en;
        %: Prozent vom_Hundert; percentage point: Prozentpunkt/e/en; EUR: Euro; USD: Dollar
        US-Dollar; CHF: Franken Schweizer_Franken; GBP: Pfund; cent: Cent; mm: Millimeter/n;
        cm: Zentimeter/n; m: Meter/n; km: Kilometer/n; m²: Quadratmeter/n qm;
        km²: Quadratkilometer/n; ha: Hektar/en; mg: Milligramm; g: Gramm; kg: Kilogramm Kilo;
        t: Tonne/n; l: Liter/n; °: Grad; °C: Grad_Celsius; am: Uhr
    """),
    references=words("""
        Abschnitt Absatz Abs. Artikel Art. Paragraf Paragraph Satz Ziffer Ziff. Nummer Nr.
        Kapitel Anlage Anhang Teil Version Fassung Abbildung Abb. Tabelle Seite S.
    """),
    modals=meanings("""
        must: muss muß müssen musst verpflichtet hat_zu haben_zu die_Pflicht; may: darf dürfen kann
        können berechtigt befugt das_Recht; should: soll/en/te/ten; try: bemüh-/t/en
    """),
    weak_modals=words("kann können"),
    bounds=meanings("""
        at least: mindestens wenigstens nicht_weniger_als; at most: höchstens maximal bis_zu
        nicht_mehr_als; more: mehr_als; less: weniger_als; by: spätestens; not before: frühestens;
        before: bevor vorher/ige/iger/igen; after: nachdem danach; at once: sofort; promptly:
        unverzüglich; only: nur allein; written: schriftlich/e/en/er; gross: grob/e/er/en
    """),
    figure_bounds=meanings("""
        more: über; less: unter; by: bis bis_zum binnen innerhalb innerhalb_von; from: ab
    """),
    opposites=meanings("""
        include yes: einschließlich inklusive inkl. eingeschlossen enthalten; include no:
        ausschließlich exklusive zuzüglich zzgl. ausgeschlossen ausgenommen; allow yes: erlaubt
        gestattet zulässig; allow no: verboten untersagt; accept yes: annehmen angenommen
        genehmig-/t/en; accept no: ablehnen abgelehnt verweiger-/t/n; grow up: erhöh-/t/en
        steig-/t/en verlänger-/t/n; grow down: senk-/t/en sink-/t/en verringer-/t/n verkürz-/t/en;
        time early: vor; time late: nach; join and: und; join or: oder; sum gross: brutto; sum
        net: netto; run start: beginn-/t/en; run stop: end-/et/en
    """),
    per=words("pro je"),
    rates=meanings("""
        hour: stündlich; day: täglich pro_Tag jeden_Tag; week: wöchentlich pro_Woche jede_Woche;
        month: monatlich/e/en pro_Monat jeden_Monat im_Monat; quarter: vierteljährlich/e/en; year:
        jährlich/e/en pro_Jahr jedes_Jahr im_Jahr
    """),
    parties=meanings("""
        buyer: Käufer/s/in Kunde/n; seller: Verkäufer/s/in Lieferant/en Anbieter/s; landlord:
        Vermieter/s/in Verpächter/s; tenant: Mieter/s/in Pächter/s; employer: Arbeitgeber/s;
        employee: Arbeitnehmer/s; client: Auftraggeber/s Besteller/s; contractor: Auftragnehmer/s
        Unternehmer/s; licensor: Lizenzgeber/s; licensee: Lizenznehmer/s; lender: Darlehensgeber/s
        Gläubiger/s; borrower: Darlehensnehmer/s Schuldner/s; insurer: Versicherer/s; insured:
        Versicherungsnehmer/s; we: wir
    """),
    conditions=meanings("""
        if: wenn falls sofern soweit; unless: außer es_sei_denn; even if: auch_wenn selbst_wenn
    """),
    terms=groups("""
        reparieren nachbessern reparatur; ersetzen austauschen ersatz; erstatten zurückzahlen;
        zahlen bezahlen entrichten zahlung; liefern lieferung übergabe übergeben; bestellung;
        rechnung; abnahme; kündigen beenden kündigung; aussetzen; verlängern; löschen vernichten;
        speichern aufbewahren; verkaufen; kaufen erwerben; vermieten; vorsatz; fahrlässigkeit;
        umsatz; gewinn; kostenlos kostenfrei unentgeltlich gratis; kostenpflichtig entgeltlich;
        freiwillig optional; verbindlich zwingend; beginnen anfangen starten beginn; enden ablaufen
        auslaufen ende ablauf; voraus vorab; nachhinein nachträglich; alle sämtliche jede; einige
        manche; ganz vollständig voll; teilweise; offen geöffnet; geschlossen; erste; letzte;
        früher; später; behalten; verzichten; gemeinsam; einzeln getrennt; privat; gewerblich
        geschäftlich; dauerhaft; vorübergehend vorläufig; mündlich; liefern zustellen; innerhalb;
        außerhalb; zustimmen genehmigen; widersprechen ablehnen; informieren benachrichtigen
        mitteilen
    """),
    fillers=words("""
        hiermit hierbei jeweils jeweilige/n/r bitte ferner zudem außerdem ebenfalls ausdrücklich
        höhe
    """),
    opposite_affixes=groups("""
        -los -pflichtig; -frei -pflichtig; -geber -nehmer; über- unter-; ein- aus-; vor- nach-;
        inner- außer-
    """),
    clauses=words("""
        Abschnitt Artikel Art. Paragraf Paragraph Ziffer/n Ziff. Nummer Nr. Kapitel
    """),
    own_text=words("dieses dieser des_Vertrag-/s/es"),
    other_text=words("des"),
    capitalises_nouns=True,
)
