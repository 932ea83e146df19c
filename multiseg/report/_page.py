"""The page around the results: one file, with its styles and script, that asks for nothing."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from functools import cache
from html import escape
from importlib import resources
from typing import Any

from multiseg.common import one_line, printable
from multiseg.report._names import short_name

_STYLES = (
    "page",
    "controls",
    "passage",
    "grid",
    "answers",
    "columns",
    "document",
    "changes",
    "findings",
    "print",
)
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
# "<" could end the script element. The others cannot be written as UTF-8, or harm a terminal.
_UNSAFE_IN_SCRIPT = re.compile("[<\x7f-\x9f\ud800-\udfff]")


def _asset(folder: str, name: str) -> str:
    return resources.files(__package__).joinpath(folder, name).read_text("utf-8")


@cache
def _script() -> str:
    """The modules in one scope, each after those that it imports."""
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            source = _asset("script", f"{name}.js")
            for imported in _IMPORT.findall(source):
                add(imported)
            modules[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add("main")
    return "".join(modules.values())


def page_start(title: str) -> str:
    digest = base64.b64encode(hashlib.sha256(_script().encode()).digest()).decode()
    policy = (
        "default-src 'none'; base-uri 'none'; form-action 'none'; media-src blob:; img-src data:; "
        f"style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="multiseg">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escape(one_line(short_name(title)))}</title>
<style>
{"".join(_asset("styles", f"{name}.css") for name in _STYLES)}</style>
</head>
<body>
"""


def page_end() -> str:
    return f'<script type="module">{_script()}</script>\n</body>\n</html>\n'


def as_json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return _UNSAFE_IN_SCRIPT.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def digest_of(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:length]


def tag(name: str, text: str) -> str:
    return f'<{name} dir="auto">{escape(printable(text), quote=False)}</{name}>\n'


def result_element(summary: Mapping[str, Any], data: Any, without_script: str) -> str:
    """One result. The script reads its `summary` at once, and its `data` only to show it.

    Mail programs and file previews run no script, and show the markup in `without_script`.
    """
    payload = as_json(data)
    summary = {**summary, "digest": digest_of(payload, 20)}
    return (
        f'<div class="result" data-summary="{escape(as_json(summary))}">\n'
        f'<script type="application/json">{payload}</script>\n'
        f"<noscript>\n{without_script}</noscript>\n</div>\n"
    )
