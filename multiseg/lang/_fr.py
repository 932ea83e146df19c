"""French."""

from multiseg.lang._language import Language, counted, from_zero, groups, meanings, tens, words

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
    denials=words("""
        manque/nt absence refus/e/é interdit/e/s/es exclu/e/s/es impossible guère rarement
    """),
    hedges=words("environ près presque quelque plus moins"),
    fates=meanings("""
        dead: mort/s/es tué/s/es décès; hurt: blessé/s/es; missing: disparu/s/es;
        held: arrêté-/s/es interpellé-/s/es; saved: secouru-/s/es évacué-/s/es survivants
    """),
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
    modals=meanings("""
        must: doit doivent devra devront devez tenu_de tenue_de tenus_de s'engage/nt s'oblige/nt
        obligé_de obligée_de obligation_de; may: peut peuvent pourra pourront pouvez droit_de
        autorisé/e/s faculté_de en_droit_de libre_de; should: devrait devraient; try:
        s'efforce/nt/ra
    """),
    bounds=meanings("""
        at least: au_moins au_minimum minimum minimal/e; at most: au_plus au_maximum maximum
        maximal/e; more: plus_de supérieur/e; less: moins_de inférieur/e; by: au_plus_tard; not
        before: au_plus_tôt; before: avant préalable/ment; after: après; until: jusqu'à jusqu'au;
        at once: immédiatement; promptly: sans_délai; only: seulement uniquement exclusivement;
        written: écrit/e
    """),
    figure_bounds=meanings("by: sous dans_les; from: à_partir_d-/e/u à_compter_d-/e/u dès"),
    opposites=meanings("""
        include yes: inclu-/t/s/se/ses/ent/re compris/e/es comprend; include no:
        exclu/t/s/e/es/ent/re hors; allow yes: permis/e permet autorise; allow no: interdit/e/s/es;
        accept yes: accept-/e/er/é/ée; accept no: refus-/e/er/é/ée; grow up: augment-/e/er/é/ée;
        grow down: diminu-/e/er/é/ée rédui-/t/te/re; join and: et; join or: ou; need yes:
        obligatoire/s; need no: facultati-/f/ve; sum gross: brut/e TTC; sum net: net/te HT; share
        all: tous toutes; share some: certain-/s/es quelques
    """),
    rates=meanings("""
        day: par_jour quotidien/ne chaque_jour; week: par_semaine hebdomadaire chaque_semaine;
        month: par_mois mensuel/le/lement chaque_mois tous_les_mois; quarter: par_trimestre
        trimestriel/le/lement; year: par_an annuel/le/lement chaque_année tous_les_ans
    """),
    parties=meanings("""
        buyer: acheteur/s acquéreur/s client/s; seller: vendeur/s fournisseur/s prestataire/s;
        landlord: bailleur/s propriétaire/s; tenant: locataire/s preneur/s; employer: employeur/s;
        employee: salarié/e/s; lender: prêteur/s créancier/s; borrower: emprunteur/s débiteur/s; we:
        nous; you: vous; assignor: cédant/s; assignee: cessionnaire/s; insurer: assureur/s; insured:
        assuré/s; carrier: transporteur/s; sender: expéditeur/s; recipient: destinataire/s
    """),
    conditions=meanings("""
        if: si s'il à_condition pourvu_que sous_réserve; unless: sauf à_moins excepté; even if:
        même_si
    """),
    terms=groups("""
        réparer réparation; remplacer échanger remplacement; rembourser restituer remboursement;
        payer régler verser paiement règlement; livrer livraison réception; commande; facture;
        signature; envoi expédition; résilier annuler résiliation; suspendre; renouveler prolonger;
        supprimer détruire effacer; conserver garder; vendre; acheter acquérir; louer; gratuit;
        payant; provisoire temporaire; définitif permanent; commencer débuter début; terminer finir
        expirer prend_fin prendre_fin fin; avance; échu; tous toutes chaque totalité; certains
        certaines quelques partie; ouvert; fermé; premier; dernier; renoncer; solidairement
        conjointement; séparément; privé personnel; commercial professionnel; oral verbal oralement;
        hausse; baisse; informer aviser avertir notifier prévenir
    """),
    fillers=words("""
        présent/e/s/es ledit ladite susmentionné/e dûment également expressément en_outre montant_de
        somme_de durée_de
    """),
    opposite_affixes=groups("sur- sous-; in- im- ex-"),
    clauses=words("article/s art. paragraphe/s section/s clause/s chapitre/s"),
    own_text=words("du_présent de_la_présente des_présentes du_contrat"),
    other_text=words("du de"),
)
