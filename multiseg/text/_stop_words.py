"""Words that say nothing of a topic: short lists of function words and speech fillers."""

_LISTS = {
    "en": """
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
    """,
    "de": """
        der die das den dem des ein eine einen einem einer eines kein keine dieser diese dieses
        diesen diesem ich du er sie es wir ihr mich mir dich dir ihn ihm uns euch ihnen sich man
        mein meine sein seine seinen seiner seinem ihre ihren ihrer ihrem unser unsere
        bin bist ist sind war waren gewesen habe hat haben hatte hatten wird werden wurde wurden
        worden kann können konnte muss müssen soll sollen will wollen würde wäre
        an am auf aus bei beim bis durch für gegen in im ins mit nach ohne seit über um unter von
        vom vor während wegen zu zum zur zwischen und oder aber denn dass weil wenn ob als wie
        sondern sowie nicht auch nur noch schon sehr so da dann hier dort doch jedoch mehr immer
        wieder was wer wo warum alle alles viele etwas dabei damit dazu ja nein äh ähm halt mal also
    """,
    "fr": """
        le la les un une des du de au aux ce cet cette ces mon ma mes son sa ses notre nos votre vos
        leur leurs je tu il elle on nous vous ils elles me te se lui moi toi eux en qui que qu quoi
        dont où cela ça ceci celui celle suis es est sommes êtes sont était étaient été être sera
        fut ai as avons avez ont avait avaient avoir eu peut peuvent fait dans sur sous avec sans
        pour par vers chez entre depuis pendant après avant contre et ou mais donc car ni si comme
        quand lorsque ne pas plus très aussi encore déjà bien alors ainsi puis ici là tout tous
        toute toutes même autre autres chaque oui non euh ben bah voilà
    """,
    "es": """
        el la los las lo un una unos unas del al este esta estos estas esto ese esa esos esas eso mi
        mis tu su sus nuestro nuestra yo tú él ella ellos ellas nosotros usted me te se le les nos
        que qué quien cual cuyo donde cuando como cómo soy es somos son era eran fue fueron ser sido
        está están estaba estar he ha han había hay haber tiene tienen puede pueden de en con sin
        por para sobre entre desde hasta hacia durante contra según tras pero sino ni si porque
        aunque pues no sí muy más menos también ya aún solo así aquí entonces todo toda todos todas
        otro otra otros otras cada mismo mucho muchos eh bueno vale
    """,
    "pt": """
        os as um uma uns umas do da dos das no na nos nas ao aos à às pelo pela pelos pelas num numa
        este esta estes estas isto esse essa esses essas isso aquele aquela meu minha seu sua seus
        suas nosso nossa eu tu ele ela nós eles elas você vocês me te se lhe dele dela deles que
        quem qual quais cujo onde quando como sou é somos são era eram foi foram ser sido sendo seja
        está estão estava estar tem têm tinha ter há pode podem de em com sem por para sobre entre
        desde até após durante contra ou mas nem porque embora pois não sim muito muitos muitas mais
        menos também já ainda só apenas assim aqui então todo toda todos todas outro outra outros
        outras cada mesmo alguns algumas né tá
    """,
    "it": """
        il lo la gli le un uno una del dello della dei degli delle dell al allo alla ai agli alle
        all dal dalla dai nel nella nei nelle nell sul sulla sui questo questa questi queste quello
        quella mio mia suo sua suoi sue nostro loro io tu lui lei noi voi mi ti si ci vi ne che chi
        cui quale dove quando come sono sei è siamo era erano fu essere stato stata ho ha hanno
        aveva avere può possono di da in con su per tra fra senza dopo prima durante ed ma però se
        perché mentre non sì no molto più meno anche già ancora solo così qui poi tutto tutti tutte
        altro altri ogni stesso ehm cioè allora
    """,
    "nl": """
        de het een deze dit die dat geen ik jij je hij zij ze wij we jullie mij me hem haar ons hun
        hen zich men mijn zijn onze wie wat waar wanneer hoe welke ben bent is was waren geweest heb
        hebt heeft hebben had hadden wordt worden werd werden kan kunnen moet moeten zal zullen zou
        aan bij door in met na naar om onder op over tegen te tot tussen uit van voor zonder tijdens
        en of maar want omdat als dan toen terwijl niet ook nog al wel zeer heel zo er hier daar nu
        meer veel alle andere ja nee eh nou dus
    """,
    "sv": """
        en ett den det de denna detta dessa ingen inget jag du han hon vi ni mig dig honom henne oss
        dem sig man min mitt din sin sitt sina hans hennes vår deras som vem vad vilken vilket när
        hur är var vara varit har hade ha haft blir blev bli kan kunde ska skulle vill måste av
        efter från för genom hos med mellan mot om på till under utan vid över ur och eller men att
        eftersom än inte också bara redan mycket mer så då nu här där alla allt andra ja nej liksom
    """,
    "da": """
        en et den det de denne dette disse ingen jeg du han hun vi mig dig ham hende os dem sig man
        min mit din sin sit sine hans hendes vores deres som der hvem hvad hvor når hvordan er var
        være været har havde have bliver blev blive kan kunne skal skulle vil ville af efter fra for
        gennem hos med mellem mod om på til under uden ved over ud op og eller men at fordi hvis end
        ikke også kun meget mere så da nu her alle alt andre noget nogle ja nej øh
    """,
    "no": """
        en ei et den det de denne dette disse ingen jeg du han hun vi dere meg deg ham henne oss dem
        seg man min mitt din sin sitt sine hans hennes vår deres som hvem hva hvor når hvordan er
        var være vært har hadde ha blir ble bli kan kunne skal skulle vil ville av etter fra for
        gjennom hos med mellom mot om på til under uten ved over ut opp og eller men at fordi hvis
        enn ikke også bare mye mer så da nå her der alle alt andre noe noen ja nei
    """,
    "fi": """
        minä sinä hän me te he se ne tämä tuo nämä sen sitä siitä siinä niiden hänen heidän tämän
        joka jotka jonka jossa mikä mitä kuka olen olet on olemme ovat oli olivat olla ollut ei
        eivät voi ja tai mutta että kun jos koska kuin sekä vaan vaikka myös vain jo vielä hyvin
        niin nyt sitten kanssa mukaan jälkeen ennen aikana kaikki muut kyllä joo niinku
    """,
    "pl": """
        ja ty on ona ono my wy oni one się go mu jej jego ich im nas mnie ten ta to te tego tej tym
        tych który która które którzy których co kto gdzie kiedy jak jest są był była było były być
        będzie ma mają może we ze na do od po za przez dla przy przed nad pod bez między oraz lub
        albo ale że bo czy gdy jeśli aby niż nie tak też także również tylko już jeszcze bardzo więc
        tu tam jednak jako wszystko
    """,
    "tr": """
        bir bu şu bunu bunun buna onun ona onu ben sen biz siz onlar kendi her hiç bazı tüm bütün ne
        kim hangi nasıl neden ve veya ile ama fakat ancak çünkü eğer ki de da mi mı mu ise için gibi
        kadar göre sonra önce arasında tarafından olarak olan olduğu oldu olur var yok değil daha en
        çok az yine artık evet hayır şey yani işte
    """,
    "id": """
        yang ini itu saya aku kamu anda dia ia kami kita mereka apa siapa mana adalah ialah
        merupakan ada akan telah sudah sedang masih dapat bisa harus di ke dari pada dalam untuk
        dengan oleh kepada tentang antara sebagai setelah sebelum dan atau tetapi namun karena jika
        bahwa ketika tidak bukan juga hanya sangat lebih lagi semua setiap sebuah seorang para
        tersebut ya
    """,
    "ru": """
        я ты он она оно мы вы они меня мне тебя его ему её ее ей им их нас нам вас вам них нем ней
        него себя свой свои своей мой наш этот эта это эти этого этой этом этих тот та то те того
        том который которая которое которые которых кто что где когда как какой почему быть был была
        было были будет есть может могут во на со ко по из от до за для при об под над без через
        между после перед но или да если чтобы потому хотя чем не ни нет же ли бы уже ещё еще только
        даже тоже также очень более так там тут здесь тогда потом все всё всех весь ну вот
    """,
    "uk": """
        я ти він вона воно ми ви вони мене мені його йому її їй їх їм нас вас себе свій цей ця це ці
        цього той та те ті який яка яке які хто що де коли як чому бути був була було були буде є
        може на із зі до від за для при про під над без через між після і й але або чи якщо щоб бо
        ніж не ні так же вже ще лише тільки також дуже там тут тоді все всі ну ось
    """,
    "ar": """
        في من إلى الى على عن مع بين حتى منذ بعد قبل عند خلال حول دون هذا هذه ذلك تلك هؤلاء الذي التي
        الذين هو هي هم هن أنا أنت نحن ما ماذا متى أين كيف لماذا هل كان كانت كانوا يكون تكون ليس قد
        لقد سوف لا لم لن أن إن ان أنه أنها لأن إذا لو أو أم ثم لكن بل كما حيث كل بعض غير أي أيضا فقط
        جدا هنا هناك له لها لهم به بها فيه فيها منه منها عليه وفي ومن وهو وهي وقد ولا وكان نعم يعني
    """,
    "hi": """
        का के की को में से पर ने तक लिए और या लेकिन कि अगर तो भी ही नहीं है हैं था थे थी हो होता
        होती होते हुआ हुए कर करना करते किया गया गई जाता रहा रहे सकता यह वह ये वे इस उस इन उन इसके
        उसके मैं हम आप अपने अपनी जो क्या कौन कब कैसे जब अब एक कुछ सब बहुत साथ बाद द्वारा
    """,
}

STOP_WORDS = {language: frozenset(words.split()) for language, words in _LISTS.items()}

# Chinese terms are pairs of characters. A pair that holds one of these straddles two words,
# or is a function word.
CHINESE_PARTICLES = frozenset("的了是在和与與也都就而及或这這那我你他她它们們个個吗嗎呢吧啊很把被")
