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
    denials=words("""
        lack/s/ed/ing absent absence fail/s/ed/ing/ure refus-/e/es/ed/ing/al den-/y/ies/ied/ying
        prevent/s/ed/ing prohibit/s/ed forbid/s/den forbade ban/s/ned barred avoid/s/ed/ing
        exclud-/e/es/ed/ing reject/s/ed declined rare/ly seldom hardly barely scarcely
        devoid missing instead rather exception impossible impossibility inability
        illegal/ly invalid inadequate insufficient incomplete incorrect ineffective inactive
        invisible irregular irrelevant deprived ceased
    """),
    denying_form=r"(?:un(?!der|i[^dmn]|til|less|animous)|non)(\w{3,})|\w{3,}less",
    hedges=words("""
        about around approximately roughly nearly almost some over under than least to estimated
    """),
    fates=meanings("""
        dead: kill/s/ed/ing die/d dead death/s fatalities perished; hurt: injur-/ed/ing/ies
        wound-/ed/ing hurt hospitali-/sed/zed; missing: missing; held: arrested detained;
        saved: rescued evacuated survived survivors
    """),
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
    modals=meanings("""
        must: shall shan't must mustn't will won't ha-/s_to/ve_to need_to needs_to required_to
        obliged_to obligated_to bound_to agree_to agrees_to undertake_to undertakes_to covenant_to
        covenants_to duty_to obligation_to responsible_for; may: may can cannot can't entitled_to
        permitted_to allowed_to authori-/sed_to/zed_to free_to right_to option_to; should: should
        shouldn't ought_to expected_to encouraged_to; might: might could; need not: need_not
        needn't; try: endeavo-/r/rs/ur/urs try_to tries_to attempt_to attempts_to aim_to aims_to
        seek_to seeks_to strive_to strives_to intend_to intends_to
    """),
    weak_modals=words("can cannot can't won't"),
    bounds=meanings("""
        at least: at_least no_less_than not_less_than no_fewer_than not_fewer_than minimum or_more
        or_longer; at most: at_most no_more_than not_more_than not_exceed/ing not_to_exceed up_to
        maximum or_less or_fewer capped_at limited_to; more: more_than greater_than longer_than
        higher_than exceed/s/ing in_excess_of; less: less_than fewer_than shorter_than lower_than;
        by: no_later_than not_later_than on_or_before at_the_latest; not before: no_earlier_than
        not_earlier_than no_sooner_than on_or_after at_the_earliest; before: before prior_to
        ahead_of; after: after following subsequent_to; until: until till; at once: immediately
        forthwith at_once; promptly: promptly without_delay without_undue_delay as_soon_as; only:
        only solely sole exclusively; written: written in_writing; material: material/ly
        substantial/ly; reasonable: reasonabl-/e/y unreasonabl-/e/y; best: best_efforts
        best_endeavo-/rs/urs; gross: gross/ly; wilful: wilful/ly willful/ly knowingly
        intentional/ly; automatic: automatic/ally; subject to: subject_to provided_that
        on_condition_that; despite: notwithstanding regardless_of; about: approximately; none:
        the_following not_limited_to without_limitation not_only; despite: despite
    """),
    figure_bounds=meanings("""
        more: over above; less: under below; by: by within; from: from; about: about around;
        exactly: exactly
    """),
    opposites=meanings("""
        include yes: includ-/e/es/ed/ing inclusive; include no: exclud-/e/es/ed/ing exclusive;
        allow yes: allow/s/ed permit/s/ted authori-/se/ze/sed/zed; allow no: prohibit/s/ed
        forbid/s/den ban/s/ned; accept yes: accept/s/ed approv-/e/es/ed/al grant/s/ed give/s;
        accept no: reject/s/ed refus-/e/es/ed/al den-/y/ies/ied withh-/old/olds/eld
        declin-/e/es/ed revok-/e/es/ed; grow up: increas-/e/es/ed rais-/e/es/ed rise/s
        extend/s/ed; grow down: decreas-/e/es/ed reduc-/e/es/ed fall/s shorten/s/ed; size more:
        greater higher larger longer highest greatest above over; size less: lesser lower smaller
        shorter lowest below under; time early: earlier earliest first advance; time late: later
        latest last arrears; join and: and; join or: or; share all: all each every whole entire/ly
        full/y; share some: some most part/ly partial/ly; need yes: mandatory compulsory required
        obligatory; need no: optional voluntary; joint yes: joint/ly; joint no: several/ly
        separately; sum gross: gross; sum net: net; last long: perpetual permanent/ly
        indefinite/ly; last short: temporar-/y/ily; keep yes: retain/s/ed keep/s reserv-/e/es/ed;
        keep no: waiv-/e/es/ed forfeit/s/ed assign/s/ed transfer/s destroy/s/ed delet-/e/es/ed;
        run start: start/s begin/s commenc-/e/es renew/s/ed continu-/e/es surviv-/e/es; run stop:
        end/s expir-/e/es/ed terminat-/e/es/ed ceas-/e/es lapse/s; valid yes: valid binding; valid
        no: void; trade buy: buy/s purchas-/e/es; trade sell: sell/s; pay out: pay/s debit/s/ed;
        pay in: receiv-/e/es credit/s/ed; sign plus: plus; sign minus: minus; open yes: public;
        open no: private confidential; place in: inside within; place out: outside; answer yes:
        yes true; answer no: false; cost yes: chargeable paid; cost no: free; share half: half;
        share most: majority; share few: minority; times once: once; times twice: twice; times
        thrice: thrice; event order: order ordering; event signing: signature signing execution;
        event dispatch: dispatch shipment sent posted mailed; event delivery: delivery receipt
        arrival received delivered; event payment: payment; event invoice: invoice; event
        acceptance: acceptance; event demand: demand request; win yes: winning prevailing
        successful; win no: losing; final yes: final conclusive; final no: provisional advisory
        interim; way up: upward/s; way down: downward/s; keep back: refund/s/ed return/s/ed
        repaid; fixed yes: fixed firm; fixed no: variable floating estimated; reach wide:
        worldwide global international; reach narrow: domestic local national; own yes: own/s; own
        no: lease/s licens-/e/es rent/s; new yes: new; new no: used refurbished; tell yes:
        disclos-/e/es publish/es; tell no: conceal/s; bound yes: liable; bound no: exempt; switch
        on: enabl-/e/es/ed; switch off: disabl-/e/es/ed
    """),
    per=words("per"),
    rates=meanings("""
        hour: hourly per_hour; day: daily per_day per_diem each_day every_day; week:
        weekly per_week each_week every_week; month: monthly per_month each_month
        every_month; quarter: quarterly per_quarter each_quarter every_quarter; year: annual/ly
        yearly per_year per_annum each_year every_year; half year: semi-annual/ly
        half-yearly; fortnight: fortnightly biweekly
    """),
    parties=meanings("""
        buyer: buyer/s purchaser/s customer/s client/s; seller: seller/s vendor/s supplier/s
        provider/s; landlord: landlord/s lessor/s owner/s; tenant: tenant/s lessee/s; licensor:
        licensor/s; licensee: licensee/s; employer: employer/s company; employee: employee/s;
        contractor: contractor/s consultant/s; lender: lender/s creditor/s; borrower: borrower/s
        debtor/s; insurer: insurer/s; insured: insured policyholder/s; discloser: disclosing
        discloser; recipient: receiving recipient/s; agent: agent/s distributor/s; we: we us our;
        you: you your; either: either_party each_party both_parties the_parties; franchisor:
        franchisor/s; franchisee: franchisee/s; guarantor: guarantor/s; carrier: carrier/s;
        shipper: shipper/s; controller: controller/s; processor: processor/s
    """),
    clauses=words("""
        section/s sec. clause/s subclause/s subsection/s article/s art. paragraph/s para para.
        chapter/s rule/s
    """),
    own_text=words("of_this of_these of_the_agreement of_the_contract of_the_lease"),
    other_text=words("of"),
)
