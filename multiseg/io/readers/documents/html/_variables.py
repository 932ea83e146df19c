"""The variables of a page's style sheets that have one value throughout."""

import re
from collections import defaultdict
from collections.abc import Iterable

_DEFINITION = re.compile(r"""(?<![\w-])(--[\w-]++)\s*+:((?:[^;{}<>"']++|"[^"<]*+"|'[^'<]*+')*+)""")
_USE = re.compile(r"var\(\s*+(--[\w-]++)\s*+(?:,[^()]*+)?\)")
# Values that are made of each other could otherwise grow without end.
_LONGEST_VALUE = 200


class Variables:
    """One with several values may be switched by a click. It is left as written, so hides nothing.

    `at_root` are the declarations that hold for the whole page.
    """

    def __init__(self, page: str, at_root: Iterable[str]) -> None:
        self._values: dict[str, str] = {}
        own = [found for style in at_root for found in _DEFINITION.findall(style)]
        everywhere = defaultdict(set)
        for name, value in _DEFINITION.findall(page) if own else ():
            everywhere[name].add(value.strip())
        for name, value in own:
            value = self.filled(value.strip())
            if len(everywhere[name]) == 1 and len(value) <= _LONGEST_VALUE:
                self._values[name] = value

    def filled(self, style: str) -> str:
        if not self._values:
            return style
        return _USE.sub(lambda use: self._values.get(use[1], use[0]), style)
