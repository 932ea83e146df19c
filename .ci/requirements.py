"""Print requirements from pyproject.toml, for checks that do not install the project as it is.

"lint" lists the dependencies and the linters, which need no compiled kernel. "oldest" holds each
dependency at the lowest version that the project allows.
"""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
required, extras = project["dependencies"], project["optional-dependencies"]
optional = extras["html"] + extras["plot"] + extras["dask"]
lists = {
    "lint": required + extras["lint"],
    # A constraint cannot name an extra.
    "oldest": [re.sub(r"(\[.*\])?>=", "==", line) for line in required + optional],
}
print(*lists[sys.argv[1]], sep="\n")
