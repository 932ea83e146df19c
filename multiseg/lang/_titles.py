"""The words that show whether a phrase reads as a title."""

from multiseg.lang._language import words

# By language: articles; "of"; prepositions; "and"; what comes before a verb; auxiliaries.
FUNCTION_WORDS = {
    "en": """the a an its their his our your my | of | in for on with between from at | and vs
        versus | to i we you they he she it who can could will would should may might must ll not
        t | is are was were be been being has have had re ve m very""",
    "de": """der die das dem den ein eine einer einem | des von | in im für mit auf bei zur zum
        zwischen | und | ich wir sie er es man zu nicht | ist sind war wird werden hat haben""",
    "es": """el la los las un una su sus | de del | en para con por entre sobre | y e | se que no
        nos | es son era fue está están ha han muy""",
    "fr": """le la les l un une son sa ses | de du des d | en dans pour avec sur entre à au aux | et
        | je nous vous il elle ils on se qui ne | est sont était a ont été très""",
    "it": """il lo la i gli le l un una | di del della dei delle dell degli | in nel nella per con
        su tra | e | si che non ci | è sono era ha hanno molto""",
    "nl": """de het een | van | in voor met op tussen over | en | ik we je hij ze te niet | is zijn
        was wordt worden heeft""",
    "pt": """o a os as um uma seu sua | de do da dos das | em no na nos nas para com por entre sobre
        | e | se que não | é são era foi está tem muito""",
    "pl": "| | w na z do dla o | i oraz | się nie | jest są",
    "ru": "| | в на с для о по | и | мы вы я он не | был была были",
    "ja": "| の | | と | を | です ます します",
    "zh": "这个 一个 这些 一些 | 的 | | 和 与 及 | 我 我们 你 会 要 去 来 能 可以 不 | 是 很",
}
# A Korean word that ends in a particle or a verb's ending leaves its phrase hanging.
HANGING_ENDINGS = (*"를을는은에다서면고며할", "으로", "르나", "지만")

# The rest are English. These mark plurals, verbs and adverbs.
INFLECTIONS = ("s", "ing", "ed", "ly")
ADJECTIVE_ENDINGS = ("able", "ible", "ous", "ful", "less", "ical")
# How speakers greet and address each other, and what they say but would not write.
CHATTER = words(
    """mr mrs ms madam sir hon honourable chair chairman dear hello hi thank/s welcome morning
    afternoon evening folks guys my our your lemme gimme gonna wanna gotta kinda sorta dunno"""
)
# What is said next to the name of someone who is present.
BESIDE_A_NAME = words("you thanks okay yes yeah please can do i")
