"""Dutch."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        de het een deze dit die dat geen ik jij je hij zij ze wij we jullie mij me hem haar ons hun
        hen zich men mijn zijn onze wie wat waar wanneer hoe welke ben bent is was waren geweest heb
        hebt heeft hebben had hadden wordt worden werd werden kan kunnen moet moeten zal zullen zou
        aan bij door in met na naar om onder op over tegen te tot tussen uit van voor zonder tijdens
        en of maar want omdat als dan toen terwijl niet ook nog al wel zeer heel zo er hier daar nu
        meer veel alle andere ja nee eh nou dus
    """),
    negations=words("niet geen nooit niets niemand noch zonder tenzij behalve"),
    numbers=words("""
        twee drie vier vijf zes zeven acht negen tien twaalf veertien dertig honderd duizend
    """),
    calendar=words("""
        januari februari maart april mei juni juli augustus september oktober november december
    """),
)
