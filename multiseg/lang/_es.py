"""Spanish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        el la los las lo un una unos unas del al este esta estos estas esto ese esa esos esas eso
        mi mis tu su sus nuestro nuestra yo tú él ella ellos ellas nosotros usted me te se le les
        nos que qué quien cual cuyo donde cuando como cómo soy es somos son era eran fue fueron
        ser sido está están estaba estar he ha han había hay haber tiene tienen puede pueden de en
        con sin por para sobre entre desde hasta hacia durante contra según tras pero sino ni si
        porque aunque pues no sí muy más menos también ya aún solo así aquí entonces todo toda
        todos todas otro otra otros otras cada mismo mucho muchos eh bueno vale
    """),
    negations=words("""
        no nunca jamás ningún ninguna ninguno nada nadie ni sin salvo excepto tampoco
    """),
    numbers=words("""
        dos tres cuatro cinco seis siete ocho nueve diez doce quince treinta cien mil millones
    """),
    calendar=words("""
        enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    """),
)
