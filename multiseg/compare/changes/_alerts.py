"""Point out the edits that are small on the page and large in meaning."""

import re
from collections.abc import Sequence

from multiseg.compare.changes._tokens import HYPHEN, MINUS


def _by_language(**words: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(listed.split()) for language, listed in words.items()}


_NEGATIONS = _by_language(
    en="not no never none nor neither nothing nobody nowhere cannot without unless except non",
    de="nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne weder außer",
    es="no nunca jamás ningún ninguna ninguno nada nadie ni sin salvo excepto tampoco",
    fr="ne pas jamais aucun aucune rien ni sans sauf non nul nulle",
    it="non mai nessun nessuna nessuno niente né senza salvo tranne",
    nl="niet geen nooit niets niemand noch zonder tenzij behalve",
    pt="não nunca jamais nenhum nenhuma nada ninguém nem sem salvo exceto",
    pl="nie nigdy żaden żadna żadne nic nikt ani bez",
    ru="не нет ни никогда ничего никто нельзя без кроме",
    ar="لا لم لن ليس ليست غير دون بدون",
    zh="不 没 沒 无 無 未 非 勿 禁",
    ja="不 無 未 非 禁 ず",
)
_NEGATING_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis", "nie", "не")
_NUMBERS = _by_language(
    en="""zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred thousand million billion trillion half twice dozen first second third fourth
    fifth sixth seventh eighth ninth tenth""",
    de="zwei drei vier fünf sechs sieben acht neun zehn zwölf vierzehn dreißig hundert tausend",
    es="dos tres cuatro cinco seis siete ocho nueve diez doce quince treinta cien mil millones",
    fr="deux trois quatre cinq six sept huit neuf dix douze quinze trente cent mille millions",
    it="due tre quattro cinque sei sette otto nove dieci dodici quindici trenta cento mille",
    nl="twee drie vier vijf zes zeven acht negen tien twaalf veertien dertig honderd duizend",
    pt="dois duas três quatro cinco seis sete oito nove dez doze quinze trinta cem mil milhões",
)
_CALENDAR = _by_language(
    en="""January February March April May June July August September October November December
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday""",
    de="Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    es="enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    fr="janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    it="gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
    "dicembre",
    nl="januari februari maart april mei juni juli augustus september oktober november december",
    pt="janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    zh="年 月",
    ja="年 月",
)
_SIGNS_OF_NUMBERS = frozenset(f"{MINUS}%‰$€£¥")
_DATE_IN_FIGURES = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d")


class Alerts:
    """The kinds of word that matter most, in one language."""

    def __init__(self, language: str) -> None:
        self._negations = _NEGATIONS.get(language, frozenset())
        self._numbers = _NUMBERS.get(language, frozenset()) | _SIGNS_OF_NUMBERS
        self._calendar = _CALENDAR.get(language, frozenset())

    def numbers(self, keys: Sequence[str]) -> list[str]:
        return [key.lower() for key in keys if key[0].isnumeric() or key.lower() in self._numbers]

    def dates(self, keys: Sequence[str]) -> list[str]:
        return [key for key in keys if key in self._calendar]

    def n_negations(self, keys: Sequence[str]) -> int:
        words = [key.lower() for key in keys]
        return sum(word in self._negations or word.endswith("n't") for word in words)

    def _is_negated(self, old: Sequence[str], new: Sequence[str]) -> bool:
        if self.n_negations(old) != self.n_negations(new):
            return True
        a, b = ({key.lower() for key in keys if len(key) > 3} for keys in (old, new))
        return any(
            word.removeprefix(prefix) in only_there
            for only_here, only_there in ((a - b, b - a), (b - a, a - b))
            for word in only_here
            if word.startswith(_NEGATING_PREFIXES)
            for prefix in _NEGATING_PREFIXES
        )

    def of(self, old: Sequence[str], new: Sequence[str], around: Sequence[str]) -> tuple[str, ...]:
        """What differs between an edit's two sides. `around` is its new side in context."""
        found = []
        if self.dates(old) != self.dates(new):
            found.append("date")
        elif self.numbers(old) != self.numbers(new):
            spelt = "".join(key if key in (HYPHEN, "/") else f" {key} " for key in around)
            in_figures = _DATE_IN_FIGURES.search(re.sub(r" ?([-/]) ?", r"\1", spelt))
            found.append("date" if in_figures or self.dates(around) else "number")
        return (*found, "negation") if self._is_negated(old, new) else tuple(found)
