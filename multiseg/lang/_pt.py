"""Portuguese."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        os as um uma uns umas do da dos das no na nos nas ao aos à às pelo pela pelos pelas num
        numa este esta estes estas isto esse essa esses essas isso aquele aquela meu minha seu sua
        seus suas nosso nossa eu tu ele ela nós eles elas você vocês me te se lhe dele dela deles
        que quem qual quais cujo onde quando como sou é somos são era eram foi foram ser sido
        sendo seja está estão estava estar tem têm tinha ter há pode podem de em com sem por para
        sobre entre desde até após durante contra ou mas nem porque embora pois não sim muito
        muitos muitas mais menos também já ainda só apenas assim aqui então todo toda todos todas
        outro outra outros outras cada mesmo alguns algumas né tá
    """),
    negations=words("""
        não nunca jamais nenhum nenhuma nada ninguém nem sem salvo exceto
    """),
    numbers=words("""
        dois duas três quatro cinco seis sete oito nove dez doze quinze trinta cem mil milhões
    """),
    calendar=words("""
        janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
    """),
)
