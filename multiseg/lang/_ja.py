"""Japanese."""

from multiseg.lang._language import Language, counted, from_zero, meanings, words

LANGUAGE = Language(
    negations=words("不 無 未 非 禁 ず ない なかっ なく ません"),
    false_negations=words("""
        非常 未来 未満 不動産 無料 無線 まず 必ず ずつ ずっと いずれ わずか
        少ない 少なく 亡く だけでなく なければならない なければなりません
    """),
    doubles_negations=True,
    hedges=words("約"),
    numbers={
        **from_zero("〇 零, 一, 二, 三, 四, 五, 六, 七, 八, 九"),
        **meanings("0.5: 半"),
    },
    scales=meanings("""
        10: 十; 100: 百; 1e3: 千; 1e4: 万; 1e8: 億;
        1e12: 兆
    """),
    range_links=words("から または"),
    weekdays=counted("月曜/日, 火曜/日, 水曜/日, 木曜/日, 金曜/日, 土曜/日, 日曜/日"),
    units=meanings("""
        second: 秒; minute: 分 分間; hour: 時間; am: 時;
        day: 日 日間; working day: 営業日; week: 週 週間;
        month: 月 か月 ヶ月 カ月 ヵ月 箇月; year: 年 年間 歳;
        %: パーセント; JPY: 円; USD: ドル; EUR: ユーロ;
        CNY: 元; mm: ミリ; cm: センチ; m: メートル; km: キロ
        キロメートル; m²: 平方メートル; g: グラム; kg: キログラム;
        t: トン; l: リットル; °: 度; 人: 人 名; 個: 個 つ;
        回: 回; 倍: 倍; 件: 件
    """),
    references=words("第 バージョン 図 別紙"),
    modals=meanings("""
        must: なければならない なければなりません ものとする ものとします 義務を負う;
        may: ことができる ことができます てもよい; must not: てはならない
        てはなりません; should: べき; try: 努める 努め
    """),
    bounds=meanings("""
        at least: 以上 少なくとも 最低; at most: 以下 最大 最高 上限;
        more: 超える 超; less: 未満; by: 以内 までに; before: 以前
        事前; after: 以後 以降 事後; at once: 直ちに; promptly:
        速やかに 遅滞なく; only: のみ に限り; written: 書面
    """),
    opposites=meanings("""
        include yes: 含む 含み 税込; include no: 除く 除き 税抜 税別;
        allow yes: 許可; allow no: 禁止; accept yes: 承諾 承認;
        accept no: 拒否 拒絶; grow up: 増額 増加 延長; grow down: 減額
        減少 短縮; time early: 前; time late: 後; join and: 及び および
        かつ; join or: 又は または; remedy repair: 修理 修補; remedy
        replace: 交換; remedy refund: 返金; stop end: 解除 解約;
        stop pause: 停止 中断; cost no: 無償 無料; cost yes: 有償 有料;
        share all: 全部 全額 すべて; share some: 一部; run start: 開始;
        run stop: 終了 満了; need yes: 必須; need no: 任意
    """),
    rates=meanings("""
        day: 毎日 日額; week: 毎週; month: 毎月 月額; year: 毎年
        年額
    """),
    parties=meanings("""
        first: 甲; second: 乙; third: 丙; buyer: 買主;
        seller: 売主; landlord: 貸主 賃貸人; tenant: 借主 賃借人;
        employer: 使用者; employee: 労働者 従業員; client: 委託者;
        contractor: 受託者
    """),
    fillers=words("当該 上記 前記"),
    clauses=words("第"),
)
