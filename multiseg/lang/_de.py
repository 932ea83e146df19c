"""German."""

from multiseg.lang._language import Language, counted, from_zero, meanings, tens, words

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
)
