"""Norwegian."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        en ei et den det de denne dette disse ingen jeg du han hun vi dere meg deg ham henne oss
        dem seg man min mitt din sin sitt sine hans hennes vår deres som hvem hva hvor når hvordan
        er var være vært har hadde ha blir ble bli kan kunne skal skulle vil ville av etter fra
        for gjennom hos med mellom mot om på til under uten ved over ut opp og eller men at fordi
        hvis enn ikke også bare mye mer så da nå her der alle alt andre noe noen ja nei
    """),
    decimal_mark=",",
)
