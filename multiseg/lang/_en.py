"""English."""

from multiseg.lang._language import Language, counted, from_zero, meanings, tens, words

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
    false_negations=words("not_only not_just or_not no_doubt no_matter"),
    numbers={
        **from_zero("""
            zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
            thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen
        """),
        **tens("twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety"),
        **meanings("0.5: half"),
    },
    scales=meanings("""
        12: dozen; 100: hundred; 1e3: thousand; 1e5: lakh; 1e6: million mln; 1e7: crore;
        1e9: billion bn bln; 1e12: trillion
    """),
    ordinals=counted("""
        first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh,
        twelfth, thirteenth, fourteenth, fifteenth, sixteenth, seventeenth, eighteenth,
        nineteenth, twentieth
    """),
    articles=words("a an"),
    number_links=words("and of day_of"),
    range_links=words("to or and"),
    ordinal_endings=words("st nd rd th"),
    months=counted("""
        January Jan, February Feb, March Mar, April Apr, May, June Jun, July Jul, August Aug,
        September Sep Sept, October Oct, November Nov, December Dec
    """),
    weekdays=counted("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"),
    units=meanings("""
        second: second/s sec/s; minute: minute/s mins; hour: hour/s hr/s; day: day/s
        calendar_day/s consecutive_days; working day: working_day/s business_day/s;
        week: week/s; month: month/s calendar_month/s consecutive_months; year: year/s yr/s
        calendar_year/s; decade: decade/s; %: percent per_cent pct; percentage
        point: percentage_point/s; basis point: basis_point/s; USD: dollar/s US_dollar/s
        U.S._dollar/s; CAD: Canadian_dollar/s; AUD: Australian_dollar/s; EUR: euro/s;
        GBP: pound/s pounds_sterling; CHF: franc/s Swiss_franc/s; JPY: yen; CNY: yuan;
        INR: rupee/s; RUB: rouble/s ruble/s; cent: cent/s; pence: pence;
        mm: millimet-/re/res/er/ers; cm: centimet-/re/res/er/ers; m: met-/re/res/er/ers;
        km: kilomet-/re/res/er/ers; inch: inch/es; foot: foot feet ft; mile: mile/s mi;
        m²: square_met-/re/res/er/ers; km²: square_kilomet-/re/res/er/ers sq_km;
        ft²: square_f-/oot/eet sq_ft; mile²: square_mile/s sq_mi; ha: hectare/s; acre: acre/s;
        µg: microgram/s; mg: milligram/s; g: gram/s; kg: kilogram/s kilo/s; t: tonne/s ton/s;
        lb: lb/s; oz: ounce/s oz; ml: millilit-/re/res/er/ers; l: lit-/re/res/er/ers;
        mph: miles_per_hour miles_an_hour; km/h: kilomet-/res_per_hour/ers_per_hour;
        MW: megawatt/s; °: degree/s; °C: degrees_Celsius; °F: degrees_Fahrenheit; am: a.m. am
        o'clock; pm: p.m. pm
    """),
    references=words("""
        section/s sec. clause/s subsection/s article/s art. paragraph/s para para. chapter/s
        part schedule annex appendix exhibit item rule version/s ver. release revision rev.
        no. nos. number figure fig. table page/s p. pp. step route flight room
    """),
)
