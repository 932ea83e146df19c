"""German."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        der die das den dem des ein eine einen einem einer eines kein keine dieser diese dieses
        diesen diesem ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen sich man
        mein meine sein seine seinen seiner seinem ihre ihren ihrer ihrem unser unsere bin bist
        ist sind war waren gewesen habe hat haben hatte hatten wird werden wurde wurden worden
        kann können konnte muss müssen soll sollen will wollen würde wäre an am auf aus bei beim
        bis durch für gegen in im ins mit nach ohne seit über um unter von vom vor während wegen
        zu zum zur zwischen und oder aber denn dass weil wenn ob als wie sondern sowie nicht auch
        nur noch schon sehr so da dann hier dort doch jedoch mehr immer wieder was wer wo warum
        alle alles viele etwas dabei damit dazu ja nein äh ähm halt mal also
    """),
    negations=words("""
        nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne weder außer
    """),
    numbers=words("""
        zwei drei vier fünf sechs sieben acht neun zehn zwölf vierzehn dreißig hundert tausend
    """),
    calendar=words("""
        Januar Februar März April Mai Juni Juli August September Oktober November Dezember
    """),
)
