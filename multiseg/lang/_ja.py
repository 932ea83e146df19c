"""Japanese."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    negations=words("不 無 未 非 禁 ず"),
    calendar=words("年 月"),
)
