"""Names for a page that will be passed on, which show no more of a path than they must."""

import os
import re
from collections import Counter
from collections.abc import Sequence

from multiseg.common import one_line
from multiseg.results import Result, common_folder

_SEPARATOR = re.compile(r"[/\\]")
# A row's name, such as "AC/DC", is no path. "talks/a.jsonl:7" is one.
_PATH = re.compile(r"^([/\\~.]|[A-Za-z]:[/\\])|\.\w{1,10}(:[^/\\]*)?$")


def _parts(name: str) -> list[str]:
    is_path = _PATH.search(name) or os.path.exists(name)
    return (is_path and list(filter(None, _SEPARATOR.split(name)))) or [name]


def short_name(name: str) -> str:
    return _parts(name)[-1]


def distinct_names(names: Sequence[str]) -> list[str]:
    """Each name's last part, with as many folders before it as tell it from the others."""
    paths = {name: _parts(one_line(name)) for name in names}
    short: dict[str, str] = {}
    for depth in range(1, max(map(len, paths.values()), default=0) + 1):
        endings = {name: "/".join(parts[-depth:]) for name, parts in paths.items()}
        counts = Counter(endings.values())
        for name, ending in endings.items():
            if name not in short and (counts[ending] == 1 or depth >= len(paths[name])):
                short[name] = ending
    seen: Counter[str] = Counter()
    numbered = []
    for name in map(short.__getitem__, names):
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def names_within(names: Sequence[str], folder: str) -> list[str]:
    """Names with their folders below a pile's own, which often say what a document is."""
    inner = [one_line(name.removeprefix(folder)) for name in names]
    # Files from all over a disk have no folder of their own, and their paths are private.
    is_pile = folder.strip("/\\") or not any(map(os.path.isabs, names))
    leaves_it = any(name.startswith("..") for name in inner)
    return inner if is_pile and not leaves_it else distinct_names(names)


def title_of(result: Result) -> str:
    """A set's name or folder, or a document's name. The page shows only its last part."""
    if not result.aligned:
        return result.names[0]
    return result.set or set_title(result.names)


def set_title(names: Sequence[str]) -> str:
    """The folder that all of a set's documents lie in."""
    return os.path.basename(common_folder(names).rstrip("/\\.")) or "Sources compared"
