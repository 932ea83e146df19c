"""Fill a folder with all that an offline install needs, for machines like this one.

It gets the source distribution, a wheel built from that (audited as manylinux on Linux), the
wheels of every dependency, and their checksums in SHA256SUMS. The build tools go in a temporary
environment. To install from the folder:

    pip install --no-index --find-links DIR multiseg
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
LINUX = sys.platform == "linux"


def run(*command: str | Path, tools: Path) -> None:
    """Run a command with the build tools first on the PATH, where auditwheel looks for patchelf."""
    path = os.pathsep.join([str(tools), os.environ.get("PATH", os.defpath)])
    if subprocess.run(command, env={**os.environ, "PATH": path}).returncode:
        raise SystemExit(f"error: this step failed: {' '.join(map(str, command))}")


def make_tools(folder: Path) -> Path:
    """Install the build tools in a new environment, and return its folder of programs."""
    venv.create(folder, with_pip=True)
    tools = folder / ("Scripts" if sys.platform == "win32" else "bin")
    packages = ["build", "auditwheel>=6.4", "patchelf"] if LINUX else ["build"]
    run(tools / "python", "-m", "pip", "install", "--quiet", *packages, tools=tools)
    return tools


def build(folder: Path, tools: Path) -> Path:
    """Build the source distribution and the wheel into a folder, and return the wheel."""
    run(tools / "python", "-m", "build", "--quiet", "--outdir", folder, PROJECT, tools=tools)
    if LINUX:
        (unaudited,) = folder.glob("*.whl")
        run(tools / "auditwheel", "repair", "--wheel-dir", folder, unaudited, tools=tools)
        unaudited.unlink()
    (wheel,) = folder.glob("*-abi3-manylinux*.whl" if LINUX else "*-abi3-*.whl")
    return wheel


def write_checksums(folder: Path) -> None:
    files = sorted([*folder.glob("*.whl"), *folder.glob("*.tar.gz")])
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("wheelhouse", type=Path, metavar="DIR")
    parser.add_argument(
        "--python",
        action="append",
        metavar="PROGRAM",
        help="gather dependencies for this Python; may be repeated (default: the one running)",
    )
    parser.add_argument("--extras", default="", help="gather these too, as in plot,dask")
    args = parser.parse_args()
    pythons = args.python or [sys.executable]
    if missing := [python for python in pythons if not shutil.which(python)]:
        parser.error(f"no such program: {', '.join(missing)}")
    pythons = [os.path.abspath(shutil.which(python)) for python in pythons]
    try:
        args.wheelhouse.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make the folder {args.wheelhouse}: {error.strerror}")

    with tempfile.TemporaryDirectory() as work:
        tools, built = make_tools(Path(work, "tools")), Path(work, "built")
        wheel = build(built, tools)
        wanted = f"{wheel}[{args.extras}]" if args.extras else wheel
        for python in pythons:
            pip = tools / "python", "-m", "pip", "--python", python
            options = "--quiet", "--only-binary=:all:", "--dest", args.wheelhouse
            run(*pip, "download", *options, wanted, tools=tools)
        # pip keeps a file of the same name that an earlier run left, so ours are copied over it.
        shutil.copytree(built, args.wheelhouse, dirs_exist_ok=True)
    write_checksums(args.wheelhouse)
    print(f"Built {wheel.name} into {args.wheelhouse}")


if __name__ == "__main__":
    main()
