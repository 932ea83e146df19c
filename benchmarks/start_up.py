"""What each command costs on a 2 kB file, against `python -c "import numpy"`. For Linux or macOS.

python benchmarks/start_up.py
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from _common import print_table

N_RUNS = 9
BRIDGE = Path(__file__).parents[1] / "examples" / "bridge"
# The launcher is small, because a child's peak memory counts what its parent held.
LAUNCHER = """import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
assert os.waitstatus_to_exitcode(status) in (0, 1)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


def measure(arguments, folder):
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *arguments]
    seconds, peak = map(float, subprocess.check_output(command, cwd=folder).split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    commands = {
        "import numpy": ["-c", "import numpy"],
        "graphseg split": ["-m", "graphseg", "split", "0.txt"],
        "multiseg align": ["-m", "multiseg", "align", "0.txt", "1.txt"],
        "multiseg align -f html": ["-m", "multiseg", "align", "0.txt", "1.txt", "-f", "html"],
        "multiseg diff": ["-m", "multiseg", "diff", "0.txt", "1.txt"],
    }
    with tempfile.TemporaryDirectory() as folder:
        texts = [path.read_text("utf-8") for path in sorted(BRIDGE.glob("*.txt"))]
        for number in range(2):
            text = (texts[number] + os.linesep + texts[2])[:2000]
            Path(folder, f"{number}.txt").write_text(text, "utf-8")
        runs = [[measure(command, folder) for command in commands.values()] for _ in range(N_RUNS)]
    least = [min(column) for column in zip(*runs, strict=True)]
    rows = {
        name: {"CPU seconds": seconds, "times NumPy's": seconds / least[0][0], "MB": round(peak)}
        for name, (seconds, peak) in zip(commands, least, strict=True)
    }
    print_table("Command", rows)


if __name__ == "__main__":
    main()
