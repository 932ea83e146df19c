"""Make a redline of two files, and say where it is wrong: to our reader, or to LibreOffice."""

import json
import os
import subprocess
import warnings
from pathlib import Path

from word_revisions import breaches, resolved

from multiseg import read
from multiseg.io.readers import documents
from multiseg.io.writers.redline import redline_bytes


def seen(data):
    """A Word file's text, with its links and all that lies beside it but comments."""
    found = documents.read(data, "file", "docx", None)
    asides = sorted((aside.kind, aside.text) for aside in found.asides if aside.kind != "comment")
    links = [(found.text[link.start : link.stop], link.target) for link in found.links]
    return found.text, asides, links


def write_trial(folder, name, old, new):
    """The paths of two versions and of their redline."""
    paths = [folder / f"{name}-{role}.docx" for role in ("old", "new", "redline")]
    paths[0].write_bytes(old)
    paths[1].write_bytes(new)
    with warnings.catch_warnings(action="ignore"):
        versions = [read(path, unit="paragraph", language="en") for path in paths[:2]]
        paths[2].write_bytes(redline_bytes(*versions, "Tester"))
    return paths


def faults(paths):
    old, new, redline = (path.read_bytes() for path in paths)
    found = breaches(redline)
    for action, accept, wanted in (("accepting", True, new), ("rejecting", False, old)):
        if seen(resolved(redline, accept)) != seen(wanted):
            found.append(f"{action} gives another text")
    return found


def in_libreoffice(folder, trials):
    """What LibreOffice makes of the three files of each trial. Set UNO_PYTHON outside Debian."""
    script = Path(__file__).with_name("libreoffice_script.py")
    python = os.environ.get("UNO_PYTHON", "/usr/bin/python3")
    paths = [path for trial in trials for path in trial]
    command = [python, "-I", script, folder / "profile", *paths]
    found = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return [[found[str(path)] for path in trial] for trial in trials]


def disagreements(old, new, redline):
    found = [
        f"{action}: {story}"
        for action, version in (("Accept", new), ("Reject", old))
        for story, shown in redline[action].items()
        if shown != version["Accept"][story]
    ]
    authors = {author for _, author in redline["revisions"]}
    if authors != {"Tester"} and (authors or old["Accept"] != new["Accept"]):
        found.append(f"revisions by {sorted(authors)}")
    return found
