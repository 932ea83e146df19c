"""Build every .pyx file as an abi3 extension. MULTISEG_CHECKED=1 turns bounds checks on."""

import os
import re
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("MULTISEG_CHECKED") == "1"
WINDOWS = sys.platform == "win32"
# A level that the builder gives in CFLAGS wins.
OPTIMISE = [] if re.search(r"(^|\s)-O", os.environ.get("CFLAGS", "")) else ["-O3"]
# Each kind of build has its own folder, so that neither reuses the other's files.
BUILD = "build/checked" if CHECKED else "build"
# Cython writes its memoryview code into this module, instead of a copy into each kernel.
SHARED_CODE = "multiseg._cyutility"
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
}


class BuildKernels(build_ext):
    """Runs Cython only when extensions are built, so that metadata and the sdist come quickly."""

    def build_extensions(self) -> None:
        for kernel in self.extensions:
            (translated,) = cythonize(
                kernel,
                build_dir=f"{BUILD}/cython",
                compiler_directives=DIRECTIVES,
                shared_utility_qualified_name=SHARED_CODE,
            )
            kernel.sources = translated.sources
        if sys.platform == "linux":
            # Some Pythons add their own library path, which exists only on the build machine.
            linker = self.compiler.linker_so
            linker[:] = [flag for flag in linker if not re.match("-Wl,(-rpath[,=]|-R)[^,]+$", flag)]
        super().build_extensions()


def extension(source: Path) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        py_limited_api=True,
        extra_compile_args=[] if WINDOWS else [*OPTIMISE, "-g0", "-fno-math-errno"],
        # Without libm the symbols carry no version, and auditwheel awards too old a tag.
        libraries=[] if WINDOWS else ["m"],
    )


sources = sorted(path for name in ("multiseg", "graphseg") for path in Path(name).rglob("*.pyx"))
sources.append(Path(*SHARED_CODE.split(".")).with_suffix(".c"))
setup(
    ext_modules=[extension(source) for source in sources],
    cmdclass={"build_ext": BuildKernels},
    options={
        "bdist_wheel": {"py_limited_api": "cp311"},
        "build": {"build_base": BUILD},
        "build_ext": {"parallel": os.cpu_count()},
    },
)
