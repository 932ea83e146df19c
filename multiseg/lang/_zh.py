"""Chinese."""

from multiseg.lang._language import Language, counted, from_zero, meanings, words

LANGUAGE = Language(
    particles=frozenset("的了是在和与與也都就而及或这這那我你他她它们們个個吗嗎呢吧啊很把被"),
    negations=words("不 没 沒 无 無 未 非 勿 禁"),
    false_negations=words("""
        非常 非洲 南非 未来 未來 不仅 不僅 不但 不过 不過 不同 不断 不斷 不少
        不久 无论 無論 不论 不論 不管 无线 無線
    """),
    hedges=words("约 約 近 超过 超過 至少 大约"),
    numbers={
        **from_zero("""
            零 〇, 一 壹, 二 两 兩 贰, 三 叁, 四 肆, 五 伍, 六 陆, 七
            柒, 八 捌, 九 玖
        """),
        **meanings("0.5: 半"),
    },
    scales=meanings("""
        10: 十 拾; 100: 百 佰; 1e3: 千 仟; 1e4: 万 萬;
        1e8: 亿 億
    """),
    range_links=words("至 到 或"),
    weekdays=counted("""
        星期一 周一, 星期二 周二, 星期三 周三, 星期四 周四, 星期五 周五,
        星期六 周六, 星期日 星期天 周日
    """),
    units=meanings("""
        second: 秒; minute: 分钟 分鐘; hour: 小时 小時 个小时
        個小時; day: 天 日; working day: 工作日 个工作日 個工作日;
        week: 周 週 星期 个星期; month: 月 个月 個月; year: 年
        岁 歲 周岁; %: 百分之; percentage point: 个百分点;
        CNY: 元 人民币; USD: 美元; EUR: 欧元 歐元; JPY: 日元;
        GBP: 英镑; HKD: 港元; mm: 毫米; cm: 厘米; m: 米;
        km: 公里 千米; m²: 平方米; km²: 平方公里; ha: 公顷;
        mg: 毫克; g: 克; kg: 公斤 千克; t: 吨 噸; ml: 毫升;
        l: 升; °: 度; 人: 人 名 位; 个: 个 個; 次: 次; 倍: 倍;
        件: 件; 家: 家
    """),
    references=words("第 版本 图 圖 附件"),
    modals=meanings("""
        must: 应当 應當 应 應 必须 必須 须 須 有义务; may: 可以 可 有权
        有權; must not: 不得 禁止; should: 宜; try: 尽量 尽力;
        none: 相应 供应 适应 响应 许可 认可 可能 可靠
    """),
    weak_modals=words("可"),
    bounds=meanings("""
        at least: 至少 最少 不少于 不低于 以上 最低; at most: 至多 最多
        不超过 不高于 以下 最高; more: 超过 高于 多于; less: 少于 低于 不足;
        by: 以内 之内 不迟于; before: 之前 以前 事先; after: 之后 以后
        事后; at once: 立即; promptly: 及时; only: 仅 僅 只;
        written: 书面 書面
    """),
    opposites=meanings("""
        include yes: 包括 包含; include no: 排除 除外; accept yes:
        接受 同意 批准; accept no: 拒绝 拒絕; grow up: 增加 提高 延长; grow
        down: 减少 降低 缩短; time early: 前; time late: 后 後; join
        and: 和 及 并; join or: 或; remedy repair: 修理 维修; remedy
        replace: 更换 替换; remedy refund: 退款 退货; stop end: 终止
        解除; stop pause: 中止 暂停; cost no: 免费; cost yes: 收费 付费;
        share all: 全部 所有 全额; share some: 部分; run start: 生效;
        run stop: 失效 届满; allow yes: 允许; joint yes: 共同 连带;
        joint no: 分别 各自; last long: 永久; last short: 临时 暂时
    """),
    rates=meanings("""
        day: 每日 每天 按日; week: 每周; month: 每月 按月; quarter: 每季度
        按季; year: 每年 按年
    """),
    parties=meanings("""
        first: 甲方; second: 乙方; third: 丙方; either: 双方
        雙方; buyer: 买方 買方 买受人; seller: 卖方 賣方 出卖人;
        landlord: 出租人; tenant: 承租人; employer: 用人单位;
        employee: 劳动者; lender: 贷款人 债权人; borrower: 借款人
        债务人
    """),
    fillers=words("特此 兹 上述 所述 相关 进行 予以 开始"),
    clauses=words("第"),
)
