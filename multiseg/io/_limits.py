"""How much input is accepted. Each limit is far above real use and is checked before the work."""

MAX_DOCUMENT_BYTES = 100_000_000  # of one file or one record, after decompression
MAX_UNITS = 2_000_000  # in one document
MAX_NESTING = 200  # of JSON values
MAX_SET_DOCUMENTS = 20_000  # in one set, or on one HTML page
MAX_SET_CHARS = 500_000_000
MAX_SECONDS = 10**9  # of a caption's time


def too_large(what: str) -> ValueError:
    return ValueError(
        f"{what} is over the limit of {MAX_DOCUMENT_BYTES / 1e6:,g} MB for one document; "
        "split it, or put a corpus in JSON Lines, one document a line"
    )


def check_unit_count(n_units: int) -> None:
    if n_units > MAX_UNITS:
        raise ValueError(f"it is over the limit of {MAX_UNITS:,} units for one document; split it")
