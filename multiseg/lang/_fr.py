"""French."""

from multiseg.lang._language import Language, counted, from_zero, meanings, tens, words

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
    negations=words("ne n' pas jamais aucun/e rien ni sans sauf non nul/le"),
    false_negations=words("non_seulement ou_non sans_doute n'importe"),
    doubles_negations=True,
    decimal_mark=",",
    numbers={
        **from_zero("""
            zéro, , deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize,
            quatorze, quinze, seize
        """),
        **tens("""
            vingt, trente, quarante, cinquante, soixante, septante, quatre-vingt/s huitante,
            nonante
        """),
        **meanings("0.5: demi/e"),
    },
    scales=meanings("""
        12: douzaine/s; 100: cent/s; 1e3: mille; 1e6: million/s; 1e9: milliard/s
    """),
    ordinals=counted("""
        premier première, deuxième, troisième, quatrième, cinquième, sixième, septième,
        huitième, neuvième, dixième
    """),
    articles=words("un une"),
    number_links=words("et de d'"),
    range_links=words("à ou et au"),
    ordinal_endings=words("er re e ème"),
    months=counted("""
        janvier janv, février févr, mars, avril avr, mai, juin, juillet juil, août, septembre
        sept., octobre oct, novembre nov, décembre déc
    """),
    weekdays=counted("lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche"),
    units=meanings("""
        second: seconde/s; minute: minute/s; hour: heure/s; day: jour/s jours_calendaires;
        working day: jour_ouvr-/é/able jours_ouvr-/és/ables; week: semaine/s; month: mois;
        year: an/s année/s; decade: décennie/s; %: pour_cent pourcent; percentage
        point: points_de_pourcentage; EUR: euro/s; USD: dollar/s; CHF: franc/s francs_suisses;
        GBP: livres_sterling; cent: centime/s; mm: millimètre/s; cm: centimètre/s; m: mètre/s;
        km: kilomètre/s; m²: mètres_carrés; km²: kilomètres_carrés; ha: hectare/s;
        mg: milligramme/s; g: gramme/s; kg: kilogramme/s kilo/s; t: tonne/s; l: litre/s;
        °: degré/s
    """),
    references=words("""
        article/s art. alinéa al. paragraphe/s section clause chapitre annexe partie version
        numéro figure tableau page/s p.
    """),
)
