"""Numbers as a word processor spells them out to count clauses: "Article One", "PRIMERO"."""

# From one on. Past the end of a list, a number is written in figures.
_CARDINALS = {
    "en": "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    "de": "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn "
    "fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig",
    "es": "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciséis diecisiete dieciocho diecinueve veinte",
    "fr": "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze "
    "seize dix-sept dix-huit dix-neuf vingt",
    "it": "uno due tre quattro cinque sei sette otto nove dieci undici dodici",
    "nl": "een twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "pt": "um dois três quatro cinco seis sete oito nove dez onze doze",
    "ru": "один два три четыре пять шесть семь восемь девять десять",
    "hi": "एक दो तीन चार पाँच छह सात आठ नौ दस",
    "th": "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ",
    "vi": "một hai ba bốn năm sáu bảy tám chín mười",
}
_ORDINALS = {
    "en": "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
    "de": "erste zweite dritte vierte fünfte sechste siebte achte neunte zehnte elfte zwölfte",
    "es": "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo undécimo "
    "duodécimo decimotercero decimocuarto decimoquinto decimosexto decimoséptimo decimoctavo "
    "decimonoveno vigésimo",
    "fr": "premier deuxième troisième quatrième cinquième sixième septième huitième neuvième "
    "dixième onzième douzième",
    "it": "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo",
    "nl": "eerste tweede derde vierde vijfde zesde zevende achtste negende tiende",
    "pt": "primeiro segundo terceiro quarto quinto sexto sétimo oitavo nono décimo",
    "ru": "первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый",
}
_ENGLISH_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINAL_ENDINGS = {"es": "º", "it": "º", "pt": "º", "nl": "e", "fr": "e", "ru": "-й"}


def counted_in_words(number: int, language: str, is_ordinal: bool) -> str | None:
    if language == "en" and 20 <= number < 1000:
        rest = number % (100 if number >= 100 else 10)
        if number >= 100:
            head, gap = f"{counted_in_words(number // 100, 'en', False)} hundred", " "
        else:
            head, gap = _ENGLISH_TENS[number // 10 - 2], "-"
        if rest:
            return f"{head}{gap}{counted_in_words(rest, 'en', is_ordinal)}"
        return head.replace("ty", "tie") + "th" if is_ordinal else head
    words = (_ORDINALS if is_ordinal else _CARDINALS).get(language, "").split()
    return words[number - 1] if 0 < number <= len(words) else None


def ordinal_in_figures(number: int, language: str) -> str:
    if language == "en":
        last = 0 if number % 100 in (11, 12, 13) else number % 10
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    if language == "fr" and number == 1:
        return "1er"
    return str(number) + _ORDINAL_ENDINGS.get(language, ".")
