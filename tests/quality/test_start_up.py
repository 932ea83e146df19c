"""The calls and the commands load none of the libraries that would slow their start."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
from pathlib import Path

import graphseg, graphseg.cli, multiseg, multiseg.cli

folder = Path(sys.argv[1])
first, second, _ = sorted(folder.glob("*.txt"))
assert graphseg.split(first)[0].title
assert multiseg.align(folder).topics[0].title
graphseg.cli.main(["split", str(first)], standalone_mode=False)
multiseg.cli.main(["align", str(folder), "-f", "html"], standalone_mode=False)
multiseg.cli.main(["diff", str(first), str(first)], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def test_diff_loads_no_model_that_it_does_not_ask(tmp_path):
    first, second, _ = sorted((Path(__file__).parents[2] / "examples" / "bridge").glob("*.txt"))
    command = [sys.executable, "-v", "-m", "multiseg", "diff", first, second]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, check=False)
    assert b"'multiseg.compare.changes'" in done.stderr
    for part in (b"sampler", b"scorers", b"titles"):
        assert b"'multiseg.%b'" % part not in done.stderr


def test_no_heavy_library_is_imported(tmp_path):
    command = [sys.executable, "-c", PROGRAM, Path(__file__).parents[2] / "examples" / "bridge"]
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, check=True)
    loaded = set(done.stderr.decode().split())
    assert "numpy" in loaded
    assert not loaded & {"sklearn", "scipy", "joblib", "lxml", "pypdfium2", "docx", "torch"}
