"""Danish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        en et den det de denne dette disse ingen jeg du han hun vi mig dig ham hende os dem sig
        man min mit din sin sit sine hans hendes vores deres som der hvem hvad hvor når hvordan er
        var være været har havde have bliver blev blive kan kunne skal skulle vil ville af efter
        fra for gennem hos med mellem mod om på til under uden ved over ud op og eller men at
        fordi hvis end ikke også kun meget mere så da nu her alle alt andre noget nogle ja nej øh
    """),
    decimal_mark=",",
)
