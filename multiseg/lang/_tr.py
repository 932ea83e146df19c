"""Turkish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        bir bu şu bunu bunun buna onun ona onu ben sen biz siz onlar kendi her hiç bazı tüm bütün
        ne kim hangi nasıl neden ve veya ile ama fakat ancak çünkü eğer ki de da mi mı mu ise için
        gibi kadar göre sonra önce arasında tarafından olarak olan olduğu oldu olur var yok değil
        daha en çok az yine artık evet hayır şey yani işte
    """),
    decimal_mark=",",
)
