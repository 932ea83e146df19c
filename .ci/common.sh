# What .ci/run and .ci/heavy share.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONPATH PYTHONDONTWRITEBYTECODE
# Two lanes share the cores, so numerical libraries get one thread each.
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
# Most installed modules are never imported, so compiling them all is time lost.
export PIP_COMPILE=0
# uv would try to download each Python that a target names. Its cache starts empty, so that what
# it holds is today's, and lies beside the environments, so that they can link to its files.
export UV_PYTHON_DOWNLOADS=never UV_CACHE_DIR=$work/uv-cache

step() { echo "== [${SECONDS}s] $*"; }

# One program for each supported Python that this machine has, oldest first.
pythons=()
for version in 3.11 3.12 3.13 3.14; do
    for python in "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python "python$version"; do
        if found=$("$python" -c 'import sys, ensurepip; print(sys.executable)' 2>/dev/null); then
            pythons+=("$found")
            break
        fi
    done
done

# Install the Debian packages that this machine lacks. The lock keeps two lanes from trying at once.
install_packages() (
    flock 9
    if ! dpkg --status "$@" >/dev/null 2>&1; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
) 9>"$work/apt.lock"

# Node's tools, and uv, which fills an environment in a tenth of pip's time.
install_tools() {
    npm ci --silent --no-audit --no-fund
    "${pythons[0]}" -m pip install -q --target "$work/uv" uv
    export PATH="$work/uv/bin:$PATH"
}

# Make a fresh environment, and put it first on this shell's PATH. It has no pip, since uv fills it.
enter() {
    uv venv -q --python "${2:-${pythons[0]}}" "$work/$1"
    export VIRTUAL_ENV="$work/$1" PATH="$work/$1/bin:$PATH"
}

# As a user makes one, for the checks of what pip does.
enter_with_pip() {
    "${pythons[0]}" -m venv "$work/$1"
    export VIRTUAL_ENV="$work/$1" PATH="$work/$1/bin:$PATH"
}

# Both commands do their main job outside the checkout, with only one environment on the PATH.
# They show no warning, such as one from a library that is about to change.
try_commands() (
    cd "$work"
    export PATH="$work/$1/bin"
    python - "$1" "$root" <<'PYTHON'
import json, subprocess, sys
from pathlib import Path

name, root = sys.argv[1], Path(sys.argv[2])
documents = [*root.glob("tests/io/documents/handbook*.pdf")]
documents += [root / f"tests/io/documents/handbook.{suffix}" for suffix in ("docx", "html")]
for output, command in {
    "report.html": ["multiseg", "align", root / "examples/bridge"],
    "aligned.json": ["multiseg", "align", root / "examples/bridge"],
    "split.json": ["graphseg", "split", root / "examples/handbook.md"],
    "documents.jsonl": ["graphseg", "split", *documents],
}.items():
    done = subprocess.run([*command, "-o", f"{name}-{output}"], stderr=subprocess.PIPE, text=True)
    assert not done.returncode and "warning" not in done.stderr.lower(), done.stderr
aligned, split = (json.load(open(f"{name}-{job}.json")) for job in ("aligned", "split"))
assert all(any(s["shared"] for s in d["segments"]) for d in aligned["documents"]), "none shared"
assert len(split["documents"][0]["segments"]) > 1, "no cut"
PYTHON
)

# Other lanes build in the checkout, so a check that builds takes a copy.
copy_source() {
    mkdir "$work/$1"
    git ls-files -z | xargs -0 cp --parents -t "$work/$1"
}

# Run each check even if another failed. A check goes in the background because `check || ...`
# would switch off `set -e` inside it.
run_checks() {
    local status=0
    for name in "$@"; do
        "check_$name" &
        wait $! || { status=1 && step "FAILED: $name"; }
    done
    return $status
}

# Run two lists of checks side by side, and show the second one's output after the first's.
run_lanes() {
    local status=0 second
    run_checks $2 >"$work/second.log" 2>&1 &
    second=$!
    run_checks $1 &
    wait $! || status=1
    wait $second || status=1
    cat "$work/second.log"
    return $status
}
