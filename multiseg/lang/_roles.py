"""How speakers open a recording, announce its sponsor, and close it."""

from typing import NamedTuple


class Role(NamedTuple):
    """A chapter's title, and a pattern for what speakers say in such a chapter."""

    title: str
    cues: str


# By language: the introduction, the sponsor's message and the ending. Cues are in lower case.
ROLES = {
    "en": (
        Role(
            "Introduction",
            r"""welcome (?:back|to|every)
            |\b(?:hello|hi|hey),? (?:and welcome|every|all\b|guys|there|folks)
            |good (?:morning|afternoon|evening)|in (?:this|today's) (?:video|episode|talk|lecture)
            |(?:today|tonight|this week),? (?:i|we)\b|my name is|(?:my|our|special) guest
            |following is a conversation|thanks? (?:you )?for (?:joining|having|coming|being here)
            |let's get started|the agenda|here's (?:my|our) (?:conversation|interview)""",
        ),
        Role(
            "Sponsor",
            r"""(?:episode|video|podcast|show|segment) is (?:also )?(?:sponsored|supported)
            |brought to you by|(?:our|today's|this week's|this video's|this episode's) sponsor\b
            |for sponsoring|(?:word from|thanks?(?: to)?|mention of) our sponsors""",
        ),
        Role(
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
        Role("Einleitung", "willkommen|hallo zusammen|in diesem video|in dieser folge"),
        Role("Werbung", "gesponsert von|unser(?:em)? sponsor|werbepartner"),
        Role("Schluss", "fürs (?:zuschauen|zuhören)|bis zum nächsten|tschüss|ihre aufmerksamkeit"),
    ),
    "es": (
        Role("Introducción", "bienvenid[oa]s|hola a tod|en este (?:v[ií]deo|episodio)"),
        Role("Patrocinador", "patrocinado por|nuestro patrocinador"),
        Role("Conclusión", "gracias por (?:ver|escuchar|su atención)|hasta la próxima|nos vemos"),
    ),
    "fr": (
        Role("Introduction", "bienvenue|bonjour à tou|dans (?:cette vidéo|cet épisode)"),
        Role("Sponsor", "sponsorisée? par|notre sponsor"),
        Role("Conclusion", "merci d'avoir (?:regardé|écouté)|à la prochaine|à bientôt|au revoir"),
    ),
    "pt": (
        Role("Introdução", "bem.vind[oa]s|olá,? (?:a todos|pessoal)|neste (?:vídeo|episódio)"),
        Role("Patrocinador", "patrocinado por|nosso patrocinador"),
        Role("Conclusão", "obrigad[oa] por (?:assistir|ouvir)|até a próxima|tchau"),
    ),
    "ja": (
        Role("はじめに", "ようこそ|こんにちは|こんばんは|この動画では"),
        Role("スポンサー", "の提供でお送り|スポンサーは"),
        Role("おわりに", "ご視聴|ご清聴|また次回|チャンネル登録"),
    ),
    "zh": (
        Role("开场", "大家好|欢迎(?:来到|收看|收听|大家|各位)"),
        Role("赞助", "赞助播出|本期.{0,20}赞助"),
        Role("结语", "[感谢]谢(?:大家|收看|收听|观看)|下期再?见|再见"),
    ),
}
# What sponsors offer.
OFFERS = {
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
