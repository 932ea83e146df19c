"""Chinese."""

from multiseg.lang._language import Language, words

LANGUAGE = Language(
    negations=words("不 没 沒 无 無 未 非 勿 禁"),
    calendar=words("年 月"),
    particles=frozenset("的了是在和与與也都就而及或这這那我你他她它们們个個吗嗎呢吧啊很把被"),
)
