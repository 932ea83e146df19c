"""Web pages, Word files and PDFs. Each reader loads its code and libraries when first used."""

from multiseg.io.readers.documents._formats import (
    binary_format as binary_format,
    looks_like_html as looks_like_html,
    read as read,
)
from multiseg.io.readers.documents._notation import (
    lowered as lowered,
    raised as raised,
    struck as struck,
)
