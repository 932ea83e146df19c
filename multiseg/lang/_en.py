"""English."""

from multiseg.lang._language import Language, counted, from_zero, groups, meanings, tens, words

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
        exclud-/e/es/ed/ing reject/s/ed rare/ly seldom hardly barely scarcely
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
        covenants_to duty_to obligation_to responsible_for is_to_be are_to_be liable_to promise_to
        promises_to commit_to commits_to committed_to compelled_to under_an_obligation_to
        under_a_duty_to; may: may can cannot can't entitled_to permitted_to allowed_to
        authori-/sed_to/zed_to free_to right_to option_to able_to at_liberty_to reserve_the_right_to
        reserves_the_right_to empowered_to get_to gets_to power_to discretion_to opportunity_to
        eligible_to welcome_to; should: should shouldn't ought_to expected_to encouraged_to
        recommended advised_to invited_to asked_to requested_to urged_to supposed_to; might: might
        could shall_consider will_consider must_consider; need not: need_not needn't not_obliged_to
        not_obligated_to not_required_to not_bound_to not_have_to not_need_to under_no_obligation_to
        no_obligation_to no_duty_to; try: endeavo-/r/rs/ur/urs try_to tries_to attempt_to
        attempts_to aim_to aims_to seek_to seeks_to strive_to strives_to intend_to intends_to
        effort/s hope_to hopes_to plan_to plans_to expect_to expects_to; must not: prohibited_from
        forbidden_to barred_from refrain_from
    """),
    weak_modals=words("can cannot can't won't"),
    bounds=meanings("""
        at least: at_least no_less_than not_less_than no_fewer_than not_fewer_than minimum or_more
        or_longer or_over or_above or_older or_higher or_greater not_below; at most: at_most
        no_more_than not_more_than not_exceed/ing not_to_exceed up_to maximum or_less or_fewer
        capped_at limited_to no_longer_than not_longer_than no_greater_than or_under or_below
        or_younger or_lower not_above; more: more_than greater_than longer_than higher_than
        exceed/s/ing in_excess_of; less: less_than fewer_than shorter_than lower_than; by:
        no_later_than not_later_than on_or_before at_the_latest by_the_end_of; not before:
        no_earlier_than not_earlier_than no_sooner_than on_or_after at_the_earliest; before: before
        prior_to ahead_of in_advance_of beforehand earlier_than; after: after following
        subsequent_to later_than afterwards thereafter subsequently; until: until till; at once:
        immediately forthwith at_once straight_away right_away instantly; promptly: promptly
        without_delay without_undue_delay as_soon_as prompt quickly swiftly expeditiously; only:
        only solely sole exclusively just; written: written in_writing; material: material/ly
        substantial/ly; reasonable: reasonabl-/e/y unreasonabl-/e/y; best: best_efforts
        best_endeavo-/rs/urs; gross: gross/ly; wilful: wilful/ly willful/ly knowingly
        intentional/ly; automatic: automatic/ally; despite: notwithstanding regardless_of despite;
        about: approximately roughly; none: the_following not_limited_to without_limitation not_only
        look_after looks_after looked_after; exactly: exactly precisely
    """),
    figure_bounds=meanings("""
        more: over above; less: under below; by: by within; from: from; about: about around;
        exactly: exactly
    """),
    opposites=meanings("""
        include yes: includ-/e/es/ed/ing inclusive; include no: exclud-/e/es/ed/ing exclusive; allow
        yes: allow/s/ed permit/s/ted authori-/se/ze/sed/zed; allow no: prohibit/s/ed forbid/s/den
        ban/s/ned; accept yes: accept/s/ed approv-/e/es/ed/al grant/s/ed give/s; accept no:
        reject/s/ed refus-/e/es/ed/al den-/y/ies/ied withh-/old/olds/eld declin-/e/es/ed
        revok-/e/es/ed disclaim/s/ed; grow up: increas-/e/es/ed rais-/e/es/ed rise/s extend/s/ed;
        grow down: decreas-/e/es/ed reduc-/e/es/ed fall/s shorten/s/ed; size more: greater higher
        larger longer highest greatest above over; size less: lesser lower smaller shorter lowest
        below under; time early: earlier earliest first advance initial previous preceding prior;
        time late: later latest last arrears next subsequent; join and: and; join or: or; share all:
        all each every whole entire/ly full/y; share some: some most part/ly partial/ly; need yes:
        mandatory compulsory required obligatory; need no: optional voluntary; joint yes: joint/ly;
        joint no: several/ly separately; sum gross: gross; sum net: net; last long: perpetual
        permanent/ly indefinite/ly; last short: temporar-/y/ily; keep yes: retain/s/ed keep/s
        reserv-/e/es/ed; keep no: waiv-/e/es/ed forfeit/s/ed assign/s/ed transfer/s destroy/s/ed
        delet-/e/es/ed; run start: start/s begin/s commenc-/e/es renew/s/ed continu-/e/es
        surviv-/e/es; run stop: end/s expir-/e/es/ed terminat-/e/es/ed ceas-/e/es lapse/s; valid
        yes: valid binding; valid no: void; trade buy: buy/s purchas-/e/es; trade sell: sell/s; pay
        out: pay/s debit/s/ed; pay in: receiv-/e/es credit/s/ed; sign plus: plus; sign minus: minus;
        open yes: public; open no: private confidential; place in: inside within; place out:
        outside; answer yes: yes true; answer no: false; cost yes: chargeable paid; cost no: free;
        share most: majority; share few: minority; times once: once; times twice: twice; times
        thrice: thrice; win yes: winning prevailing successful; win no: losing; final yes: final
        conclusive; final no: provisional advisory interim; way up: upward/s; way down: downward/s;
        fixed yes: fixed firm; fixed no: variable floating estimated; reach wide: worldwide global
        international; reach narrow: domestic local national; new yes: new; new no: used
        refurbished; bound yes: liable; bound no: exempt
    """),
    per=words("per"),
    rates=meanings("""
        hour: hourly per_hour an_hour each_hour every_hour; day: daily per_day per_diem each_day
        every_day once_a_day a_day; week: weekly per_week each_week every_week once_a_week a_week;
        month: monthly per_month each_month every_month once_a_month each_calendar_month
        per_calendar_month a_month; quarter: quarterly per_quarter each_quarter every_quarter
        once_a_quarter every_three_months; year: annual/ly yearly per_year per_annum each_year
        every_year once_a_year once_per_year each_calendar_year per_calendar_year a_year; half year:
        semi-annual/ly half-yearly twice_a_year every_six_months; fortnight: fortnightly biweekly
        every_two_weeks every_fortnight every_other_week; none: annual_leave; two years: biennial/ly
        every_two_years
    """),
    parties=meanings("""
        buyer: buyer/s purchaser/s customer/s client/s; seller: seller/s vendor/s supplier/s
        provider/s; landlord: landlord/s lessor/s owner/s; tenant: tenant/s lessee/s occupier/s
        hirer/s; licensor: licensor/s; licensee: licensee/s; employer: employer/s company; employee:
        employee/s worker/s staff personnel; contractor: contractor/s consultant/s; lender: lender/s
        creditor/s; borrower: borrower/s debtor/s; insurer: insurer/s; insured: insured
        policyholder/s; discloser: disclosing discloser; recipient: receiving recipient/s
        consignee/s addressee/s; agent: agent/s distributor/s reseller/s dealer/s; we: we us our i
        me my; you: you your; either: either_party each_party both_parties the_parties; franchisor:
        franchisor/s; franchisee: franchisee/s; guarantor: guarantor/s; carrier: carrier/s; shipper:
        shipper/s; controller: controller/s; processor: processor/s; author: author/s writer/s;
        publisher: publisher/s; maker: manufacturer/s producer/s; importer: importer/s; exporter:
        exporter/s; host: host/s; guest: guest/s visitor/s; claimant: claimant/s plaintiff/s;
        defendant: defendant/s respondent/s; principal: principal's; trustee: trustee/s; heir:
        beneficiar-/y/ies heir/s; subcontractor: subcontractor/s; parent: parent/s guardian/s;
        pupil: pupil/s student/s; patient: patient/s; member: member/s; user: user/s subscriber/s;
        bank: bank/s; sender: sender/s consignor/s; neither: neither_party no_party
    """),
    conditions=meanings("""
        if: if provided_that providing_that on_condition_that as_long_as so_long_as in_the_event
        in_case subject_to only_if should_the should_a should_any should_either; unless: unless
        except except_for save_for save_that save_as other_than apart_from with_the_exception_of;
        even if: even_if even_though even_where whether_or_not; none: if_it_wishes if_any
    """),
    terms=groups("""
        repair mend fix rectify remedy cure correct make_good put_right; replace substitute exchange
        swap supersede replacement; refund reimburse repay repaid pay_back paid_back give_back
        return reimbursement; credit voucher; compensate indemnify hold_harmless compensation
        indemnity; defend defence defense; pay paid payment remit settle bear borne bore meet cover
        defray discharge; contribute share split divide apportion; deduct subtract withhold withheld
        set_off offset; add; waive forgo give_up; forfeit lose; lend loan advance; borrow; buy
        bought purchase acquire; sell sold sale; lease let rent hire rental; sublet sublease;
        license licence permit; sublicense sublicence; assign transfer convey assignment; pledge
        charge mortgage encumber; own ownership title; donate gift; use utilise utilize employ;
        modify alter amend change vary revise adjust amendment variation; copy reproduce duplicate;
        distribute circulate; publish; disclose divulge reveal share disclosure; conceal hide;
        delete erase destroy destruction remove wipe; store keep kept retain hold held preserve
        maintain archive; collect gather pick_up; anonymise anonymize; encrypt; inspect examine
        check review audit inspection view; test; monitor supervise oversee; clean wash; paint
        repaint decorate redecorate; install fit set_up installation; remove take_away clear;
        maintain service upkeep maintenance; build built construct erect; demolish; design; insure
        insurance cover; load; pack package; notify inform advise tell told notice report
        notification alert let_know; consult confer; approve consent agree permission approval
        authorise authorize sign_off; object oppose objection; reject refuse decline refusal; accept
        acceptance; negotiate; attend; vote; appoint nominate name designate engage; dismiss;
        terminate end cancel call_off rescind termination cancellation expire expiry expiration
        lapse cease stop discontinue; suspend pause suspension; postpone defer delay put_off
        adjourn; renew extend renewal prolong extension; enforce; release discharge free; guarantee
        warrant ensure make_sure assure procure represent promise undertake certify confirm warranty
        see_to; expect believe anticipate hope estimate; encourage promote; comply abide adhere
        observe obey follow conform meet satisfy compliance; consider regard consideration
        take_into_account; order; sign signature execute execution; dispatch despatch ship shipment
        send sent post mail forward transmit submit issue; deliver delivery hand_over handover
        arrive arrival receive receipt; invoice bill; demand request ask; complete completion
        finish; start begin commence commencement take_effect; arbitration arbitrator arbitral
        tribunal; mediation mediator conciliation; court litigation judge judicial; expert; post
        mail letter; email e-mail electronic electronically; fax facsimile; telephone phone call
        ring; courier; hand person personally; oral orally verbal verbally; cash; cheque check;
        card; transfer wire; shares stock equity; air; sea; road; rail; escrow trust; revenue
        turnover sales income receipts; profit earnings; cost expense expenditure outlay; price fee
        charge rate; value worth; interest; principal capital; tax vat duty levy; penalty fine;
        deposit; salary wage pay remuneration compensation; bonus; royalty; discount rebate; damages
        loss harm damage; labour labor work; materials parts components; negligence negligent
        careless carelessness; fraud fraudulent dishonesty; misconduct; breach violation default
        violate contravene break infringe non-compliance; insolvency bankruptcy; death; injury;
        cause; convenience; personal private individual non-commercial; commercial business
        professional; internal in-house; external outside; actual real; estimated expected forecast
        projected; market; book; simple; compound; express explicit; implied implicit tacit; direct;
        consequential indirect; unanimous; senior; subordinated junior; secret confidential;
        original; aggregate total cumulative combined overall; single one sole; multiple several
        many; remote remotely home; on-site onsite; furnished; empty vacant; adjustable variable;
        prepaid; transferable assignable; always; usually normally generally ordinarily typically;
        sometimes occasionally; regularly periodically routinely; now; later; weekday; weekend;
        morning; afternoon; evening; night overnight; spring; summer; autumn fall; winter; double;
        halve; north; south; east; west; in on at upon within inside into during; out; off; up;
        down; to into until till toward towards unto; from; by via through in with; against; for to
        during; hour; day; week; month; quarter; year; at_any_time at_all_times anytime always;
        for_any_reason for_whatever_reason; cap limit ceiling restrict; unlimited uncapped; equally
        evenly equal; proportion proportionally pro_rata; existing current present; future;
        instruction direction direct instruct; suggestion recommendation suggest recommend; warn
        warning; expel exclude remove eject; presume assume deem; investigate; train teach; upgrade
        improve; free_of_charge at_no_cost free gratis complimentary; in_addition_to on_top_of plus
        extra; auction; instalment installment; lump_sum; gas; water; electricity power; fuel;
        building structure; contents; regulator authority; board directors; shareholder stockholder;
        independent third_party; affiliate subsidiary; as_is; with; noon midday; midnight; open
        unlock; close shut lock; former; latter; present; absent; admit concede; disclaim dispute
        contest; cumulative; alternative; floor; above; below; front; back rear; left; right;
        indoor; outdoor; upper; lower; wholesale; retail; manual manually; automatic; hard_copy
        paper printed; digital electronic online; adult; child minor; civil; criminal; major serious
        severe significant; minor slight trivial; full-time; part-time; fast express urgent; slow;
        hot warm; cold cool; wet; dry; empty; full; win; lose; pass; fail; join enter; leave
        withdraw resign exit; attach; detach; accrue; asset; liability debt; right entitlement;
        obligation duty; benefit; burden; known; hidden latent; visible apparent obvious patent;
        foreign overseas abroad; standard ordinary basic; premium special; enable activate; disable
        deactivate block; import; export; reserve; offer; include; average mean; peak; weight;
        volume; length; width; height; quality; quantity
    """),
    synonyms=groups("""
        provide supply furnish give gave given deliver offer grant issue send submit present
        make_available afford render; get got obtain acquire procure receive secure gain arrange;
        perform carry_out carried_out conduct do done undertake execute fulfil fulfill discharge
        complete effect meet make made; help assist aid support assistance; cooperate co-operate
        collaborate work_together; leave vacate quit depart; carry convey transport; choose select
        elect pick opt decide; decide determine ascertain establish find_out resolve settle
        decision; state specify indicate show shown set_out set_forth list describe mention name
        give given say detail note stipulate provide define contain identify; deem treat consider
        regard; calculate compute work_out; locate situate base; live reside stay; protect safeguard
        secure guard; allow permit let enable; need require necessary; contain include comprise
        cover consist; keep maintain hold have carry possess; buy take_out; enter access; use apply
        operate; occur happen arise take_place; remain stay continue survive; contact reach call;
        answer reply respond response; display show post exhibit; prepare draw_up produce draft
        create; record log document note register; handle process deal_with manage; file lodge
        submit; govern apply control; prevail take_precedence override; incur suffer sustain;
        acknowledge accept agree confirm recognise recognize understand; seek request apply; wish
        want desire; owe due payable owing outstanding; attach enclose annex append; limit restrict
        cap; prevent stop avoid; return hand_back bring_back give_back send_back surrender; fail
        omit neglect; constitute form; amount sum figure; fee charge cost price payment; goods
        products items merchandise articles; agreement contract; premises property building site;
        flat apartment; vehicle car; equipment machinery apparatus; remainder rest balance; defect
        fault flaw error mistake; obligation duty responsibility commitment liability; provision
        term clause condition section; term period duration length time; dispute disagreement
        controversy difference; lawyer attorney counsel solicitor; doctor physician; information
        data details particulars; document paper record; law legislation statute regulation rule;
        schedule annex appendix exhibit attachment; part portion share section; purpose aim object;
        reason ground cause; manner way method means; place location site; interpretation
        construction meaning; notice message communication; job work task service; permit licence
        license authorisation authorization; claim demand action; money funds monies; mail
        correspondence; address; company firm business; person individual; enough sufficient
        adequate; accurate correct true exact; additional extra further more other; applicable
        relevant; main principal primary chief; appropriate suitable proper fit; similar like
        comparable equivalent; same identical; faulty defective; late overdue delayed; usual normal
        ordinary customary standard regular; current present existing; liable responsible answerable
        accountable; valid effective force effect; void null invalid; safe secure; clean tidy;
        complete full whole entire; cause due_to because result arise owing_to; circulate send sent;
        convenience ease; form_part belong; hire employ engage recruit take_on; extend apply cover
        relate; earn bear accrue carry run yield attract; bear carry assume accept take shoulder;
        forward pass_on pass send relay; sell dispose; work act operate function; disclose
        make_known tell communicate; effective take_effect come_into_force come_into_effect
        enter_into_force start; sole exclusive; holiday leave vacation annual_leave; booking
        reservation book reserve; end finish close conclude conclusion come_to_an_end run_out; start
        begin open outset launch initiate; check verify confirm look_at look_over go_over; keep
        hold_on_to store save file; pay make_payment pay_out spend; notify contact write message;
        tell explain; ask request require call_for seek invite; send give serve address direct
        deliver bring hand take; remove take_out take_down dispose get_rid_of; clean tidy clear
        sweep; fix set determine establish; increase put_up go_up grow; reduce lower cut go_down;
        return go_back come_back; finish complete do done ready; stop cease desist halt refrain;
        agree accept consent assent; hold take_place arrange organise organize convene; own belong
        property possess; use usage make_use exercise; attend present come join take_part
        participate; consider review assess evaluate weigh; change update; report statement account
        summary; order instruction purchase_order; loss losses liability; cost price; home residence
        dwelling house; business trade enterprise; secret secrecy confidence confidentiality;
        original initial first; single individual each; total whole overall entire; day date; later
        subsequently afterwards; now currently presently; hand manually; call name term refer; lease
        tenancy agreement; rent rental; interest stake; charge bill levy impose ask; tax taxation;
        test trial try; damage harm injure spoil; staff personnel employees workers workforce;
        customer client; visitor guest; write written record; with to; look_after take_care_of
        care_for maintain tend; fill_in fill_out complete; last continue run term; think believe
        consider feel; switch_off turn_off; switch_on turn_on; run organise hold operate manage;
        following next subsequent; lengthen extend; right correct; full whole; offer give; serious
        material substantial; liable liability accept; front; pass give hand; join become; leave go;
        quality standard; benefit advantage; quantity amount number; close near; open start
        available; lose lost; take took taken; bring brought; write wrote written; choose chose
        chosen; begin began begun; break broke broken; find found; leave left; meet met; spend
        spent; lend lent; seek sought; withdraw withdrew withdrawn
    """),
    fillers=words("""
        hereby herein hereof hereto hereunder herewith hereinafter thereof thereto therein thereon
        thereunder thereby said aforesaid aforementioned above-mentioned foregoing duly
        respective/ly furthermore further additionally in_addition accordingly consequently namely
        please kindly note_that simply together currently expressly specifically clearly in_fact
        in_question concerned relevant applicable for_the_avoidance_of_doubt for_clarity
        for_the_sake_of_clarity it_is_agreed it_is_understood agree_that agrees_that acknowledge/s
        period_of term_of sum_of amount_of total_of month_of date_of course_of purpose_of
        purposes_of means_of way_of in_order basis manner time_to_time the_fact such_time
        point_in_time case_may_be this_agreement this_contract entered_into in_accordance
        with_respect with_regard in_relation in_connection in_the_event in_case set_out set_forth
        contained located situated known_as referred_to for_example for_instance whatsoever
        of_any_kind and_effect full_force mutually stated specified mentioned described named listed
        present occur/s arise/s arising at_all_times if_it_wishes if_any without_limitation
        but_not_limited_to is_not_limited_to are_not_limited_to at_any_time among_other_things
        inter_alia
    """),
    opposite_affixes=groups("""
        over- under-; up- down-; pre- post-; in- ex- out- de-; im- ex-; intra- inter- extra-; -ful
        -less; -or -ee; -er -ee; -ors -ees; -ers -ees
    """),
    clauses=words("""
        section/s sec. clause/s subclause/s subsection/s article/s art. paragraph/s para para.
        chapter/s rule/s
    """),
    own_text=words("""
        of_this of_these of_the_agreement of_the_contract of_the_lease under_the_agreement
    """),
    other_text=words("of under_the promulgated"),
)
