"""Japanese."""

from multiseg.lang._language import Language, counted, from_zero, meanings, words

LANGUAGE = Language(
    negations=words("不 無 未 非 禁 ず ない なかっ なく ません"),
    false_negations=words("""
        非常 未来 未満 不動産 無料 無線 まず 必ず ずつ ずっと いずれ わずか
        少ない 少なく 亡く だけでなく なければならない なければなりません
    """),
    doubles_negations=True,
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
)
