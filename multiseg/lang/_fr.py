"""French."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        le la les un une des du de au aux ce cet cette ces mon ma mes son sa ses notre nos votre
        vos leur leurs je tu il elle on nous vous ils elles me te se lui moi toi eux en qui que qu
        quoi dont où cela ça ceci celui celle suis es est sommes êtes sont était étaient été être
        sera fut ai as avons avez ont avait avaient avoir eu peut peuvent fait dans sur sous avec
        sans pour par vers chez entre depuis pendant après avant contre et ou mais donc car ni si
        comme quand lorsque ne pas plus très aussi encore déjà bien alors ainsi puis ici là tout
        tous toute toutes même autre autres chaque oui non euh ben bah voilà
    """),
    negations=words("ne pas jamais aucun aucune rien ni sans sauf non nul nulle"),
    numbers=words("""
        deux trois quatre cinq six sept huit neuf dix douze quinze trente cent mille millions
    """),
    calendar=words("""
        janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    """),
)
