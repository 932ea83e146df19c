"""Italian."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        il lo la gli le un uno una del dello della dei degli delle dell al allo alla ai agli alle
        all dal dalla dai nel nella nei nelle nell sul sulla sui questo questa questi queste
        quello quella mio mia suo sua suoi sue nostro loro io tu lui lei noi voi mi ti si ci vi ne
        che chi cui quale dove quando come sono sei è siamo era erano fu essere stato stata ho ha
        hanno aveva avere può possono di da in con su per tra fra senza dopo prima durante ed ma
        però se perché mentre non sì no molto più meno anche già ancora solo così qui poi tutto
        tutti tutte altro altri ogni stesso ehm cioè allora
    """),
    negations=words("non mai nessun nessuna nessuno niente né senza salvo tranne"),
    numbers=words("""
        due tre quattro cinque sei sette otto nove dieci dodici quindici trenta cento mille
    """),
    calendar=words("""
        gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre
        dicembre
    """),
)
