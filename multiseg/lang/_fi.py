"""Finnish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        minä sinä hän me te he se ne tämä tuo nämä sen sitä siitä siinä niiden hänen heidän tämän
        joka jotka jonka jossa mikä mitä kuka olen olet on olemme ovat oli olivat olla ollut ei
        eivät voi ja tai mutta että kun jos koska kuin sekä vaan vaikka myös vain jo vielä hyvin
        niin nyt sitten kanssa mukaan jälkeen ennen aikana kaikki muut kyllä joo niinku
    """),
    decimal_mark=",",
)
