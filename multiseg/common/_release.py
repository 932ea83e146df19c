"""The release's version, and how its extras are installed."""

VERSION = "0.2.0"


def missing_extra(need: str, extra: str) -> ImportError:
    """The project is on no package index, so the command names its folder."""
    return ImportError(
        f'{need} needs an extra; in a clone of multiseg, run pip install ".[{extra}]"'
    )
