"""Bytes in and out: opening, decoding, limits, and writing a file whole or not at all."""

from multiseg.io.files._atomic import (
    atomic_write as atomic_write,
    hidden_beside as hidden_beside,
    is_special as is_special,
)
from multiseg.io.files._decode import (
    check_encoding as check_encoding,
    decode as decode,
    decode_lines as decode_lines,
    preview as preview,
)
from multiseg.io.files._errors import ReadError as ReadError, located as located, warn as warn
from multiseg.io.files._open import (
    STDIN as STDIN,
    StrPath as StrPath,
    compressing as compressing,
    list_folder as list_folder,
    open_bytes as open_bytes,
    read_limited as read_limited,
    suffix_of as suffix_of,
    walk as walk,
)
