"""The characters that symbol fonts draw. Word stores only their places in the font."""

from multiseg.io.readers.documents._notation import TICKS

# Word may add this to a place, which puts it in Unicode's private use area.
_PRIVATE = 0xF000
_EMPTY, _TICKED = TICKS[False], TICKS[True]
# Each string starts at the place that is its key.
_STRETCHES = {
    "symbol": {
        0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    },
    "wingdings": {
        0x20: " ✏✂✁",
        0x28: "☎✆✉",
        0x3F: "✍",
        0x43: "👍👎☜☞☝☟",
        0x4A: "☺😐☹",
        0x4E: "☠",
        0x6C: f"●❍■{_EMPTY * 4}⬧⧫◆❖⬥{_TICKED}",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•▪○",
        0xA4: f"◉◎○▪{_EMPTY}",
        0xAB: "★",
        0xD8: "➢",
        0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳",
        0xFB: f"✗✓{_TICKED * 2}",
    },
    "wingdings 2": {
        0x20: " ",
        0x2A: _EMPTY,
        0x4F: f"✗✓{_TICKED * 4}",
        0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0xA3: _EMPTY,
    },
    "wingdings 3": {0x20: " ", 0x21: "←→↑↓", 0x70: "▲▼△▽◀▶◁▷"},
    "zapfdingbats": {
        0x20: " " + "".join(map(chr, range(0x2701, 0x275F))),
        0x25: "☎",
        0x2A: "☛☞",
        0x48: "★",
        0x6C: f"●❍■{_EMPTY * 4}▲▼◆",
        0x77: "◗",
        0xA8: "♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩" + "".join(map(chr, range(0x2776, 0x2795))) + "→↔↕",
    },
    "webdings": {0x20: " ", 0x61: "✓", 0x63: _EMPTY, 0x72: "✗"},
}


def _table(stretches: dict[int, str]) -> dict[int, str]:
    # A picture with no entry stays a private character: it is no letter, and a change of it shows.
    drawn = {place: chr(_PRIVATE + place) for place in range(0x21, 0x100)}
    for start, characters in stretches.items():
        drawn.update(enumerate(characters, start))
    return drawn | {_PRIVATE + place: character for place, character in drawn.items()}


_TABLES = {font: _table(stretches) for font, stretches in _STRETCHES.items()}
# LibreOffice draws both Symbol and Wingdings in this one, and its PDFs keep only the place.
# These places are boxes, ticks and bullets in Wingdings, and seldom used in Symbol.
_TABLES["opensymbol"] = _TABLES["symbol"] | {
    _PRIVATE + place: _TABLES["wingdings"][place]
    for place in (0x6F, 0x76, 0xA7, 0xA8, 0xD8, 0xFB, 0xFC, 0xFD, 0xFE)
}


def symbol_font(name: str) -> str:
    """The font's key, or "" if it draws the characters that are stored."""
    key = name.lower().removesuffix("mt").strip()
    key = "zapfdingbats" if key.endswith(("zapf dingbats", "monotype sorts")) else key
    return key if key in _STRETCHES else ""


def drawn(text: str, font: str) -> str:
    return text.translate(_TABLES[font]) if font else text


def symbol(code: str, font_name: str, base: int = 16) -> str:
    """The character with a code in a font, or "" for a code that is none."""
    try:
        number = int(code, base)
    except ValueError:
        return ""
    if not (0x20 <= number < 0xD800 or 0xE000 <= number < 0xFFFE):
        return ""
    return drawn(chr(number), symbol_font(font_name))
