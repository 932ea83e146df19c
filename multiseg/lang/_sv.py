"""Swedish."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        en ett den det de denna detta dessa ingen inget jag du han hon vi ni mig dig honom henne
        oss dem sig man min mitt din sin sitt sina hans hennes vår deras som vem vad vilken vilket
        när hur är var vara varit har hade ha haft blir blev bli kan kunde ska skulle vill måste
        av efter från för genom hos med mellan mot om på till under utan vid över ur och eller men
        att eftersom än inte också bara redan mycket mer så då nu här där alla allt andra ja nej
        liksom
    """),
    decimal_mark=",",
)
