"""Know an introduction, a sponsor's message and an ending by what speakers say in them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from multiseg.text import Document, word_starts


class _Role(NamedTuple):
    title: str
    cues: str


# By language: the introduction, the sponsor's message and the ending. Cues are in lower case.
_ROLES = {
    "en": (
        _Role(
            "Introduction",
            r"""welcome (?:back|to|every)
            |\b(?:hello|hi|hey),? (?:and welcome|every|all\b|guys|there|folks)
            |good (?:morning|afternoon|evening)|in (?:this|today's) (?:video|episode|talk|lecture)
            |(?:today|tonight|this week),? (?:i|we)\b|my name is|(?:my|our|special) guest
            |following is a conversation|thanks? (?:you )?for (?:joining|having|coming|being here)
            |let's get started|the agenda|here's (?:my|our) (?:conversation|interview)""",
        ),
        _Role(
            "Sponsor",
            r"""(?:episode|video|podcast|show|segment) is (?:also )?(?:sponsored|supported)
            |brought to you by|(?:our|today's|this week's|this video's|this episode's) sponsor\b
            |for sponsoring|(?:word from|thanks?(?: to)?|mention of) our sponsors""",
        ),
        _Role(
            "Conclusion",
            r"""thanks? (?:you )?(?:\w+ ){0,3}for (?:watching|listening|tuning|joining|coming|your)
            |see you (?:all |guys )?(?:next|in the next|soon|then|there)|until next time|\bgoodbye
            |\bbye\b|(?:forget to|like and|please|sure to) subscribe
            |hope you (?:enjoyed|liked|found)
            |that's (?:it|all) for|to (?:sum|wrap) (?:\w+ )?up|in conclusion|good night
            |thank you(?: all| very much| so much)?\W*$""",
        ),
    ),
    "de": (
        _Role("Einleitung", "willkommen|hallo zusammen|in diesem video|in dieser folge"),
        _Role("Werbung", "gesponsert von|unser(?:em)? sponsor|werbepartner"),
        _Role("Schluss", "fürs (?:zuschauen|zuhören)|bis zum nächsten|tschüss|ihre aufmerksamkeit"),
    ),
    "es": (
        _Role("Introducción", "bienvenid[oa]s|hola a tod|en este (?:v[ií]deo|episodio)"),
        _Role("Patrocinador", "patrocinado por|nuestro patrocinador"),
        _Role("Conclusión", "gracias por (?:ver|escuchar|su atención)|hasta la próxima|nos vemos"),
    ),
    "fr": (
        _Role("Introduction", "bienvenue|bonjour à tou|dans (?:cette vidéo|cet épisode)"),
        _Role("Sponsor", "sponsorisée? par|notre sponsor"),
        _Role("Conclusion", "merci d'avoir (?:regardé|écouté)|à la prochaine|à bientôt|au revoir"),
    ),
    "pt": (
        _Role("Introdução", "bem.vind[oa]s|olá,? (?:a todos|pessoal)|neste (?:vídeo|episódio)"),
        _Role("Patrocinador", "patrocinado por|nosso patrocinador"),
        _Role("Conclusão", "obrigad[oa] por (?:assistir|ouvir)|até a próxima|tchau"),
    ),
    "ja": (
        _Role("はじめに", "ようこそ|こんにちは|こんばんは|この動画では"),
        _Role("スポンサー", "の提供でお送り|スポンサーは"),
        _Role("おわりに", "ご視聴|ご清聴|また次回|チャンネル登録"),
    ),
    "zh": (
        _Role("开场", "大家好|欢迎(?:来到|收看|收听|大家|各位)"),
        _Role("赞助", "赞助播出|本期.{0,20}赞助"),
        _Role("结语", "[感谢]谢(?:大家|收看|收听|观看)|下期再?见|再见"),
    ),
}
_OFFERS = {
    "en": r"""(?:promo|coupon|discount|offer|use(?: the)?) code|\d(?:%| percent) off|free trial
        |(?:\.|dot )com(?:/| slash)|link in the description|money.back guarantee|free shipping
        |first (?:order|purchase|month)|sign up""",
    "de": "rabattcode|gutscheincode|% rabatt|kostenlos testen",
    "es": "de descuento|prueba gratis|enlace en la descripción",
    "fr": "code promo|% de réduction|essai gratuit",
    "pt": "cupom|% de desconto|teste grátis",
    "ja": "クーポン|無料体験|概要欄",
    "zh": "优惠码|折扣|免费试用",
}

# A chapter may greet and go on to a subject, or leave one with a word of thanks. It has the role
# only if its cues reach over half of it or leave few words. An opening may also be far shorter
# than the other chapters.
_FEW_WORDS, _MOST_WORDS, _SHORT_SHARE_OF_MEAN = 50, 400, 0.4
_WORDS_A_SPONSOR_CUE = 150
_FEWEST_CHAPTERS = 3


def is_spoken(document: Document) -> bool:
    """Whether it may be a transcript. One in plain text has no mark but its lack of headings."""
    return all(block.kind == "paragraph" for block in document.blocks)


def _cues(pattern: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(re.sub(r"\n\s*", "", pattern), text))


def _fills(length: int, rest: str) -> bool:
    """Whether a greeting or farewell is what a chapter is for, given the text beyond its cues."""
    return length <= _MOST_WORDS and len(word_starts(rest)) <= max(_FEW_WORDS, length / 2)


def role_titles(texts: Sequence[str], language: str) -> dict[int, str]:
    """The titles of those of a transcript's chapters that have a role, by position."""
    if language not in _ROLES or len(texts) < 2:
        return {}
    opening, sponsor, closing = _ROLES[language]
    texts = [" ".join(text.lower().replace("’", "'").split()) for text in texts]
    lengths = [len(word_starts(text)) for text in texts]
    titles = {}
    if len(texts) >= _FEWEST_CHAPTERS:
        mean, last = sum(lengths) / len(lengths), len(texts) - 1
        greetings, farewells = _cues(opening.cues, texts[0]), _cues(closing.cues, texts[last])
        is_short = lengths[0] <= min(_MOST_WORDS, _SHORT_SHARE_OF_MEAN * mean)
        if greetings and (is_short or _fills(lengths[0], texts[0][greetings[-1].end() :])):
            titles[0] = opening.title
        if farewells and _fills(lengths[last], texts[last][: farewells[0].start()]):
            titles[last] = closing.title
    for position, text in enumerate(texts):
        # A talk on marketing is full of offers too, so the sponsor must be announced.
        if announcements := _cues(sponsor.cues, text):
            n_cues = len(announcements) + len(_cues(_OFFERS[language], text))
            if lengths[position] <= _WORDS_A_SPONSOR_CUE * n_cues:
                is_second = titles.get(position - 1) == sponsor.title
                titles.setdefault(position, sponsor.title + " (2)" * is_second)
    return titles
