"""Print requirements from pyproject.toml, for checks that do not install the project as it is.

"required" lists the dependencies, and "lint" adds the linters, which need no compiled kernel.
"docs" lists what builds the API reference. "oldest" holds each dependency at its lowest version.
"""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
required, extras = project["dependencies"], project["optional-dependencies"]
optional = extras["plot"] + extras["dask"] + extras["tokens"]
lists = {
    "required": required,
    "lint": required + extras["lint"],
    "docs": extras["docs"],
    # A constraint cannot name an extra.
    "oldest": [re.sub(r"(\[.*\])?>=", "==", line) for line in required + optional],
}
print(*lists[sys.argv[1]], sep="\n")
