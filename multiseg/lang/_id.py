"""Indonesian."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        yang ini itu saya aku kamu anda dia ia kami kita mereka apa siapa mana adalah ialah
        merupakan ada akan telah sudah sedang masih dapat bisa harus di ke dari pada dalam untuk
        dengan oleh kepada tentang antara sebagai setelah sebelum dan atau tetapi namun karena jika
        bahwa ketika tidak bukan juga hanya sangat lebih lagi semua setiap sebuah seorang para
        tersebut ya
    """),
    decimal_mark=",",
)
