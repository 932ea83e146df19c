"""How many edits that change a duty have an alert, and how many harmless ones do.

The edits are listed in benchmarks/edits/. Each is compared alone, in its stated language.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import multiseg

_EDIT = re.compile(r"\[([^|\]]*)\|([^\]]*)\]")


def edits_in(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """Each line, with its language and its two versions."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            language, sentence = line.split(" ", 1)
            yield line, language, _EDIT.sub(r"\1", sentence), _EDIT.sub(r"\2", sentence)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print each edit that is got wrong")
    arguments = parser.parse_args()
    for path in sorted(Path(__file__).with_name("edits").glob("*.txt")):
        alerted = []
        for line, language, old, new in edits_in(path):
            notes = [n for c in multiseg.diff(old, new, language=language) for n in c.notes]
            alerted.append(bool(notes))
            if arguments.list and bool(notes) != path.name.startswith("duties"):
                print("   ", line, notes or "")
        print(f"{path.name}: {sum(alerted)} of {len(alerted)}, {sum(alerted) / len(alerted):.1%}")


if __name__ == "__main__":
    main()
