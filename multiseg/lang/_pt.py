"""Portuguese."""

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
        os as um uma uns umas do da dos das no na nos nas ao aos à às pelo pela pelos pelas num
        numa este esta estes estas isto esse essa esses essas isso aquele aquela meu minha seu sua
        seus suas nosso nossa eu tu ele ela nós eles elas você vocês me te se lhe dele dela deles
        que quem qual quais cujo onde quando como sou é somos são era eram foi foram ser sido
        sendo seja está estão estava estar tem têm tinha ter há pode podem de em com sem por para
        sobre entre desde até após durante contra ou mas nem porque embora pois não sim muito
        muitos muitas mais menos também já ainda só apenas assim aqui então todo toda todos todas
        outro outra outros outras cada mesmo alguns algumas né tá
    """),
    negations=words("""
        não nunca jamais nenhum/a nada ninguém nem sem salvo exceto
    """),
    false_negations=words("""
        não_só não_apenas não_obstante sem_dúvida ou_não
    """),
    doubles_negations=True,
    decimal_mark=",",
    denials=words("""
        falta/m ausência nega negou recus-/a/ou proibid-/o/a proíbe impossível raramente
    """),
    hedges=words("cerca quase aproximadamente mais menos até uns umas"),
    fates=meanings("""
        dead: mort-/os/as/es morreram matou; hurt: ferid-/os/as feriu;
        missing: desaparecid-/os/as; held: pres-/os/as detid-/os/as; saved: resgatad-/os/as
        sobreviventes
    """),
    numbers={
        **from_zero("""
            zero, , dois duas, três, quatro, cinco, seis, sete, oito, nove, dez, onze, doze,
            treze, catorze quatorze, quinze, dezesseis dezasseis, dezessete dezassete, dezoito,
            dezenove dezanove
        """),
        **tens("""
            vinte, trinta, quarenta, cinquenta cinqüenta, sessenta, setenta, oitenta, noventa
        """),
        **hundreds("""
            cem cento, duzent-/os/as, trezent-/os/as, quatrocent-/os/as, quinhent-/os/as,
            seiscent-/os/as, setecent-/os/as, oitocent-/os/as, novecent-/os/as
        """),
        **meanings("0.5: meio meia"),
    },
    scales=meanings("""
        12: dúzia/s; 1e3: mil; 1e6: milhão milhões; 1e9: bilhão bilhões; 1e12: trilhão
        trilhões
    """),
    ordinals=counted("""
        primeir-/o/a, segunda, terceir-/o/a, quart-/o/a, quint-/o/a, sext-/o/a, sétim-/o/a,
        oitav-/o/a, non-/o/a, décim-/o/a
    """),
    articles=words("um/a"),
    number_links=words("e de"),
    range_links=words("a ou e até"),
    ordinal_endings=words("º ª"),
    months=counted("""
        janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro,
        novembro, dezembro
    """),
    weekdays=counted("""
        segunda-feira, terça-feira, quarta-feira, quinta-feira, sexta-feira, sábado, domingo
    """),
    units=meanings("""
        second: segundo/s; minute: minuto/s; hour: hora/s; day: dia/s dias_corridos; working
        day: dia_útil dias_úteis; week: semana/s; month: mês meses; year: ano/s;
        decade: década/s; %: por_cento; percentage point: ponto_percentual pontos_percentuais;
        EUR: euro/s; USD: dólar/es; BRL: real reais; GBP: libra/s; cent: centavo/s cêntimo/s;
        mm: milímetro/s; cm: centímetro/s; m: metro/s; km: quilômetro/s quilómetro/s;
        m²: metros_quadrados; km²: quilômetros_quadrados; ha: hectare/s; mg: miligrama/s;
        g: grama/s; kg: quilograma/s quilo/s; t: tonelada/s; l: litro/s; °: grau/s
    """),
    references=words("""
        artigo/s art. parágrafo inciso seção secção cláusula capítulo anexo versão número
        figura tabela página/s pág. voo
    """),
    modals=meanings("""
        must: deve/m/rá/rão tem_de tem_que obrigad-/o/a/os obriga-se compromete-se obrigação_de;
        may: pode/m/rá/rão direito_de direito_a autorizad-/o/a; should: deveria/m
    """),
    bounds=meanings("""
        at least: pelo_menos ao_menos mínim-/o/a; at most: máxim-/o/a; more: mais_de superior;
        less: menos_de inferior; before: antes prévi-/o/a; after: depois após; until: até; at
        once: imediatamente; promptly: sem_demora; only: só somente apenas exclusivamente;
        written: escrit-/o/a
    """),
    figure_bounds=meanings("""
        more: acima_de; less: abaixo_de; by: dentro_de; from: desde a_partir_de
    """),
    opposites=meanings("""
        include yes: inclu-/i/em/ído/ída/ir/indo; include no: exclu-/i/em/ído/ída/ir/indo; allow
        yes: permit-/e/ido/ida; allow no: proíbe proibid-/o/a vedad-/o/a; accept yes: aceit-/a/ar;
        accept no: recus-/a/ar rejeit-/a/ar; grow up: aument-/a/ar; grow down: diminu-/i/ir
        reduz/ir; join and: e; join or: ou; need yes: obrigatóri-/o/a; need no: opcional
        facultativ-/o/a; sum gross: brut-/o/a; sum net: líquid-/o/a
    """),
    rates=meanings("""
        day: diári-/o/a por_dia todo_dia cada_dia; week: semanal/mente toda_semana por_semana
        cada_semana; month: mensa-/l/is/lmente por_mês ao_mês todo_mês cada_mês todos_os_meses;
        quarter: trimestral/mente; year: anua-/l/is/lmente por_ano ao_ano todo_ano cada_ano
        todos_os_anos
    """),
    parties=meanings("""
        buyer: comprador/a cliente; seller: vendedor/a fornecedor/a; landlord: locador/a senhorio;
        tenant: locatári-/o/a inquilin-/o/a arrendatári-/o/a; employer: empregador/a; employee:
        empregad-/o/a trabalhador/a; client: contratante; contractor: contratad-/o/a; lender:
        credor/a; borrower: devedor/a; assignor: cedente; assignee: cessionári-/o/a; insurer:
        segurador/a; insured: segurad-/o/a
    """),
    conditions=meanings("""
        if: se caso desde_que; unless: salvo exceto a_menos_que; even if: mesmo_que ainda_que
    """),
    terms=groups("""
        reparar consertar; substituir trocar; reembolsar devolver restituir; pagar liquidar quitar
        pagamento; entregar entrega recebimento; pedido encomenda; fatura; assinatura; envio;
        rescindir cancelar resolver; suspender; renovar prorrogar; eliminar destruir apagar;
        conservar guardar; vender; comprar adquirir; alugar arrendar; gratuito grátis; temporário
        provisório; permanente definitivo; começar iniciar início; terminar acabar expirar findar
        fim; adiantado antecipado; vencido; todos todas cada; alguns algumas parte; aberto; fechado;
        primeiro; último; renunciar; privado pessoal; comercial; verbal oral verbalmente; subir;
        baixar; informar avisar notificar comunicar
    """),
    fillers=words("""
        presente referid-/o/a devidamente ademais expressamente quantia_de valor_de prazo_de
    """),
    opposite_affixes=groups("in- im- ex-; pré- pós-"),
    clauses=words("artigo/s art. parágrafo seção secção cláusula/s capítulo"),
    own_text=words("do_presente do_contrato"),
    other_text=words("do da"),
)
