"""What every part needs: checks of parameters, safe text, and a quick start."""

from multiseg.common._checks import (
    check_choice as check_choice,
    check_n_jobs as check_n_jobs,
    check_number as check_number,
    defaults_of as defaults_of,
    draw_seed as draw_seed,
    warn_unused as warn_unused,
)
from multiseg.common._lazy import lazy_exports as lazy_exports
from multiseg.common._printable import one_line as one_line, printable as printable
from multiseg.common._program import run_program as run_program
from multiseg.common._release import VERSION as VERSION, missing_extra as missing_extra
