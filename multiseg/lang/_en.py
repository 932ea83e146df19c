"""English."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    stop_words=words("""
        the a an this that these those each every either neither some any no all both few many much
        more most less least other others another such own same several enough
        i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
        himself she her hers herself it its itself they them their theirs themselves one ones
        who whom whose which what whatever whoever when whenever where wherever why how
        someone something somebody anyone anything anybody everyone everything everybody nothing
        nobody none
        am is are was were be been being have has had having do does did doing done
        can cannot could may might must shall should will would ought
        ll ve re don doesn didn isn aren wasn weren hasn haven hadn couldn wouldn shouldn ain
        dont doesnt didnt isnt cant wont im ive youre thats theres
        about above across after against along among around as at before behind below beside
        besides between beyond by despite down during except for from in inside into like near of
        off on onto out outside over per since than through throughout till to toward towards under
        until up upon via with within without
        and but or nor so yet if unless because although though while whereas whether
        not only also just even still again already always never ever often sometimes very too quite
        rather almost then there here now thus hence therefore however moreover furthermore instead
        otherwise perhaps maybe else etc once
        get gets got getting go goes going went gone let lets say says said saying
        um uh er erm ah oh hmm mm mhm huh yeah yep yes okay ok alright well gonna wanna gotta kinda
        sorta really actually basically anyway thing things stuff
    """),
    negations=words("""
        not no never none nor neither nothing nobody nowhere cannot without unless except non
    """),
    numbers=words("""
        zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
        ninety hundred thousand million billion trillion half twice dozen first second third fourth
        fifth sixth seventh eighth ninth tenth
    """),
    calendar=words("""
        January February March April May June July August September October November December Jan
        Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Monday Tuesday Wednesday Thursday Friday
        Saturday Sunday
    """),
)
