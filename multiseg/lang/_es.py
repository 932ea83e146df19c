"""Spanish."""

from multiseg.lang._language import (
    Language,
    counted,
    from_zero,
    groups,
    hundreds,
    meanings,
    tens,
    words,
)

LANGUAGE = Language(
    stop_words=words("""
        el la los las lo un una unos unas del al este esta estos estas esto ese esa esos esas eso
        mi mis tu su sus nuestro nuestra yo tú él ella ellos ellas nosotros usted me te se le les
        nos que qué quien cual cuyo donde cuando como cómo soy es somos son era eran fue fueron
        ser sido está están estaba estar he ha han había hay haber tiene tienen puede pueden de en
        con sin por para sobre entre desde hasta hacia durante contra según tras pero sino ni si
        porque aunque pues no sí muy más menos también ya aún solo así aquí entonces todo toda
        todos todas otro otra otros otras cada mismo mucho muchos eh bueno vale
    """),
    negations=words("""
        no nunca jamás ningún ninguna ninguno nada nadie ni sin salvo excepto tampoco
    """),
    false_negations=words("""
        no_solo no_sólo no_obstante sin_embargo sin_duda o_no
    """),
    doubles_negations=True,
    decimal_mark=",",
    denials=words("""
        falta/n carece/n ausencia niega negó rechaz-/a/ó prohibid-/o/a prohíbe imposible apenas
    """),
    hedges=words("unos unas cerca alrededor casi aproximadamente más menos hasta"),
    fates=meanings("""
        dead: muert-/os/as/es murieron fallecidos mató; hurt: herid-/os/as;
        missing: desaparecid-/os/as; held: detenid-/os/as; saved: rescatad-/os/as evacuad-/os/as
        supervivientes
    """),
    numbers={
        **from_zero("""
            cero, , dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez, once, doce, trece,
            catorce, quince, dieciséis, diecisiete, dieciocho, diecinueve, veinte,
            veinti-/ún/uno/una, veintidós, veintitrés, veinticuatro, veinticinco, veintiséis,
            veintisiete, veintiocho, veintinueve
        """),
        **tens("""
            veinte, treinta, cuarenta, cincuenta, sesenta, setenta, ochenta, noventa
        """),
        **hundreds("""
            cien/to, doscient-/os/as, trescient-/os/as, cuatrocient-/os/as, quinient-/os/as,
            seiscient-/os/as, setecient-/os/as, ochocient-/os/as, novecient-/os/as
        """),
        **meanings("0.5: medio media"),
    },
    scales=meanings("""
        12: docena/s; 1e3: mil; 1e6: millón millones; 1e12: billón billones
    """),
    ordinals=counted("""
        primer/o/a, segunda, tercer/o/a, cuart-/o/a, quint-/o/a, sext-/o/a, séptim-/o/a,
        octav-/o/a, noven-/o/a, décim-/o/a
    """),
    articles=words("un/o/a"),
    number_links=words("y de del"),
    range_links=words("a o y al"),
    ordinal_endings=words("º ª"),
    months=counted("""
        enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre setiembre,
        octubre, noviembre, diciembre
    """),
    weekdays=counted("""
        lunes, martes, miércoles, jueves, viernes, sábado, domingo
    """),
    units=meanings("""
        second: segundo/s; minute: minuto/s; hour: hora/s; day: día/s días_naturales; working
        day: día_hábil días_hábiles días_laborables; week: semana/s; month: mes/es;
        year: año/s; decade: década/s; %: por_ciento; percentage point: puntos_porcentuales;
        EUR: euro/s; USD: dólar/es; peso: peso/s; GBP: libra/s; cent: céntimo/s centavo/s;
        mm: milímetro/s; cm: centímetro/s; m: metro/s; km: kilómetro/s; m²: metros_cuadrados;
        km²: kilómetros_cuadrados; ha: hectárea/s; mg: miligramo/s; g: gramo/s;
        kg: kilogramo/s kilo/s; t: tonelada/s; l: litro/s; °: grado/s
    """),
    references=words("""
        artículo/s art. apartado párrafo sección cláusula capítulo anexo versión número núm.
        figura tabla página/s pág. vuelo
    """),
    modals=meanings("""
        must: debe/n/rá/rán tiene_que tienen_que obligad-/o/a/os se_obliga/n se_compromete/n ha_de
        han_de habrá_de tendrá_que obligación_de; may: puede/n podrá/n derecho_a facultad-/o/a
        autorizad-/o/a; should: debería/n; try: procurará/n
    """),
    bounds=meanings("""
        at least: al_menos por_lo_menos mínim-/o/a no_menos_de; at most: máxim-/o/a a_lo_sumo
        no_más_de; more: más_de superior; less: menos_de inferior; by: a_más_tardar; before: antes
        previ-/o/a; after: después tras; until: hasta; at once: inmediatamente; promptly:
        sin_demora; only: solo sólo solamente únicamente; written: escrit-/o/a
    """),
    figure_bounds=meanings("by: dentro_de dentro_de_los; from: desde a_partir_de/l"),
    opposites=meanings("""
        include yes: inclu-/ye/yen/ido/ida/idos/ir; include no: exclu-/ye/yen/ido/ida/idos/ir;
        allow yes: permit-/e/ido/ida; allow no: prohíbe prohibid-/o/a; accept yes:
        acept-/a/ar/ará; accept no: rechaz-/a/ar/ará; grow up: aument-/a/ar/ará; grow down:
        disminu-/ye/ir/irá reduc-/e/ir/irá; join and: y; join or: o; need yes: obligatori-/o/a;
        need no: opcional voluntari-/o/a; sum gross: brut-/o/a; sum net: net-/o/a
    """),
    rates=meanings("""
        day: diari-/o/a/os al_día cada_día por_día; week: semanal/es/mente cada_semana por_semana;
        month: mensual/es/mente al_mes cada_mes por_mes; quarter: trimestral/es/mente; year:
        anual/es/mente al_año cada_año por_año
    """),
    parties=meanings("""
        buyer: comprador/a cliente; seller: vendedor/a proveedor/a; landlord: arrendador/a
        propietari-/o/a; tenant: arrendatari-/o/a inquilin-/o/a; employer: empleador empresa;
        employee: trabajador/a emplead-/o/a; lender: prestamista acreedor; borrower: prestatario
        deudor; assignor: cedente; assignee: cesionari-/o/a; insurer: asegurador/a; insured:
        asegurad-/o/a; contractor: contratista; carrier: transportista
    """),
    conditions=meanings("""
        if: si siempre_que en_caso_de; unless: salvo excepto a_menos_que; even if: aunque incluso_si
    """),
    terms=groups("""
        reparar arreglar reparación; sustituir reemplazar cambiar; reembolsar devolver; pagar abonar
        pago; entregar entrega recepción; pedido; factura; firma; envío; resolver rescindir cancelar
        terminar; suspender; renovar prorrogar; eliminar destruir borrar suprimir; conservar
        guardar; vender; comprar adquirir; alquilar arrendar; gratuito gratis; temporal provisional;
        perpetuo permanente definitivo; comenzar comienza empezar empieza iniciar inicio; terminar
        finalizar vencer expirar fin; adelantado anticipado; vencido; todos todas cada; algunos
        algunas parte; abierto; cerrado; primero primer; último; renunciar; privado personal;
        comercial; verbal oral verbalmente; subir; bajar; informar avisar notificar comunicar
    """),
    fillers=words("""
        presente/s dich-/o/a/os/as citad-/o/a debidamente asimismo además expresamente cantidad_de
        importe_de plazo_de
    """),
    opposite_affixes=groups("in- im- ex-; pre- pos-"),
    clauses=words("artículo/s art. apartado/s sección cláusula/s capítulo/s"),
    own_text=words("del_presente de_este de_esta del_contrato"),
    other_text=words("del de"),
)
