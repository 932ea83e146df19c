"""A list item's number in each format, as Word names them (ST_NumberFormat in ECMA-376)."""

from multiseg.io.readers.documents._parts import numeral
from multiseg.lang import counted_in_words, ordinal_in_figures


def _span(first: str, count: int) -> str:
    return "".join(chr(ord(first) + n) for n in range(count))


def _by_places(one: str) -> list[str]:
    """To 99, where nine letters in a row are the units and the next nine the tens."""
    units, tens = ["", *_span(one, 9)], ["", *_span(chr(ord(one) + 9), 9)]
    return [ten + unit for ten in tens for unit in units][1:]


_LATIN = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_RUSSIAN = "абвгдежзиклмнопрстуфхцчшщыэюя"
_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
# Past its last letter, each of these doubles its letters.
_ALPHABETS = {
    "russianLower": _RUSSIAN,
    "russianUpper": _RUSSIAN.upper(),
    "а": _RUSSIAN,
    "А": _RUSSIAN.upper(),
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    # Word's names for these two are the wrong way round.
    "hindiVowels": _span("क", 37),
    "hindiConsonants": _span("अ", 16),
    "thaiLetters": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "chicago": "*†‡§",
    "α": "αβγδεζηθικλμνξοπρστυφχψω",
    "Α": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
}
# Each of these starts again.
_CYCLES = {
    "aiueo": _span("ｱ", 44) + "ｦﾝ",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノ"
    "ハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "iroha": "ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム"
    "ウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "ideographZodiacTraditional": [_STEMS[n % 10] + _BRANCHES[n % 12] for n in range(60)],
}
_CYCLES |= {
    hiragana: "".join(chr(ord(letter) - ord("ア") + ord("あ")) for letter in _CYCLES[katakana])
    for hiragana, katakana in (("あ", "aiueoFullWidth"), ("い", "irohaFullWidth"))
}
_KOREAN_UNITS = ("", "하나", "둘", "셋", "넷", "다섯", "여섯", "일곱", "여덟", "아홉")
_KOREAN_TENS = ("", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔")
# Each of these goes on in plain figures.
_SERIES = {
    "decimalEnclosedCircle": _span("①", 20),
    "decimalEnclosedCircleChinese": _span("①", 10),
    "decimalEnclosedFullstop": _span("⒈", 20),
    "decimalEnclosedParen": _span("⑴", 20),
    "ideographEnclosedCircle": _span("㈠", 10),
    "ideographTraditional": _STEMS,
    "ideographZodiac": _BRANCHES,
    "Ա": _by_places("Ա"),
    "ա": _by_places("ա"),
    "koreanLegal": [ten + unit for ten in _KOREAN_TENS for unit in _KOREAN_UNITS][1:],
}
_HAN, _HANGUL = "〇一二三四五六七八九", "영일이삼사오육칠팔구"
_DIGITS = {
    **dict.fromkeys(("decimalFullWidth", "decimalFullWidth2"), _span("０", 10)),
    **dict.fromkeys(("ideographDigital", "japaneseDigitalTenThousand", "taiwaneseDigital"), _HAN),
    "hindiNumbers": _span("०", 10),
    "thaiNumbers": _span("๐", 10),
    "koreanDigital": _HANGUL,
    **{chr(ord(zero) + 1): _span(zero, 10) for zero in "٠۰०০੦૦୦௦౦೦൦๐໐༠၀០᠐"},
    "koreanDigital2": "零" + _HAN[1:],
}
# The digits, the words for 10, 100 and 1,000, and where a "one" before these goes unsaid.
_COUNTING = {
    "chineseCounting": (_HAN, "十百千", "teens"),
    "一": (_HAN, "十百千", "teens"),
    "taiwaneseCounting": (_HAN, "十百千", "teens"),
    "chineseCountingThousand": ("零" + _HAN[1:], "十百千", "teens"),
    "taiwaneseCountingThousand": ("零" + _HAN[1:], "十百千", "teens"),
    "chineseLegalSimplified": ("零壹贰叁肆伍陆柒捌玖", "拾佰仟", "never"),
    "ideographLegalTraditional": ("零壹貳參肆伍陸柒捌玖", "拾佰仟", "never"),
    "japaneseCounting": (_HAN, "十百千", "always"),
    "japaneseLegal": ("〇壱弐参四伍六七八九", "拾百阡", "never"),
    "koreanCounting": (_HANGUL, "십백천", "always"),
}
_IN_WORDS = {"hindiCounting": "hi", "thaiCounting": "th", "vietnameseCounting": "vi"}
# Doubled letters would otherwise grow with the number, which a file may set to anything.
_MOST_REPEATS = 30


def _counted(number: int, format: str) -> str:
    digits, powers, unsaid = _COUNTING[format]
    figures, written = str(number), ""
    for at, figure in enumerate(figures):
        power = len(figures) - at - 1
        if figure != "0":
            # Chinese says one zero for the places that it skips.
            if at and figures[at - 1] == "0" and not format.startswith(("japanese", "korean")):
                written += digits[0]
            is_bare = unsaid == "always" or (unsaid == "teens" and number < 20)
            written += "" if figure == "1" and power and is_bare else digits[int(figure)]
            written += powers[power - 1] if power else ""
    return written


def _hebrew(number: int) -> str:
    letters = _ALPHABETS["hebrew2"]
    written = letters[-1] * (number // 400)
    for first, digit in ((17, number % 400 // 100), (8, number // 10 % 10), (-1, number % 10)):
        written += letters[first + digit] if digit else ""
    # 15 and 16 are written as 9 + 6 and 9 + 7.
    return written.replace("יה", "טו").replace("יו", "טז")


def _in_letters(number: int, format: str) -> str | None:
    if format in _ALPHABETS:
        repeats, at = divmod(number - 1, len(_ALPHABETS[format]))
        return _ALPHABETS[format][at] * (repeats + 1) if repeats < _MOST_REPEATS else None
    if format in _CYCLES:
        return _CYCLES[format][(number - 1) % len(_CYCLES[format])]
    if number <= len(_SERIES.get(format, ())):
        return _SERIES[format][number - 1]
    if format in ("chineseCounting", "taiwaneseCounting") and number >= 100:
        return "".join(_HAN[int(figure)] for figure in str(number))
    if format in _COUNTING and number < 10_000:
        return _counted(number, format)
    return _hebrew(number) if format == "hebrew1" and number < 1000 else None


def written_as(number: int, format: str, language: str) -> str:
    """A custom format is named by its first number, such as "001". Figures are the last resort."""
    if format in _LATIN:
        return numeral(number, _LATIN[format])
    if format in _DIGITS:
        return "".join(_DIGITS[format][int(figure)] for figure in str(number))
    if format in ("cardinalText", "ordinalText", *_IN_WORDS):
        is_ordinal = format == "ordinalText"
        if words := counted_in_words(number, _IN_WORDS.get(format, language), is_ordinal):
            return words.capitalize() if format not in _IN_WORDS else words
    if format in ("ordinal", "ordinalText"):
        return ordinal_in_figures(number, language)
    if format == "decimalZero" or format.isdecimal():
        return str(number).zfill(len(format[:9]) if format.isdecimal() else 2)
    other = {"none": "", "hex": f"{number:X}", "numberInDash": f"- {number} -"}
    return (number > 0 and _in_letters(number, format)) or other.get(format, str(number))
