"""A small file that unpacks to a huge size is refused before PDFium unpacks it."""

import base64
import subprocess
import sys
import zlib

import pytest

from multiseg.io.files import ReadError, limits

FLATE = "/Filter/FlateDecode"
SHORT = b"BT /R 10 Tf 70 700 Td (Cats purr.) Tj ET "


def lzw_blanks(n_codes):
    """Each code stands for one more blank than the last."""
    codes = [256, 32, *range(258, 258 + n_codes), 257]
    bits = "".join(f"{code:0{max((257 + at).bit_length(), 9)}b}" for at, code in enumerate(codes))
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8)


@pytest.mark.parametrize(
    ("filters", "packed"),
    [
        (FLATE, zlib.compress(b" " * 60_000)),
        ("/Filter[/Fl/Fl]", zlib.compress(zlib.compress(b" " * 60_000))),
        ("/Filter[/ASCII85Decode/FlateDecode]", base64.a85encode(zlib.compress(b" " * 60_000))),
        ("/Filter[/ASCIIHexDecode/FlateDecode]", zlib.compress(b" " * 60_000).hex()),
        ("/Filter/RunLengthDecode", b"\x81 " * 500),
        ("/Filter/LZWDecode", lzw_blanks(350)),
        ("/Subtype/Image" + FLATE, zlib.compress(b" " * 60_000)),
    ],
    ids=["flate", "twice", "base 85", "hex", "runs", "lzw", "as a picture"],
)
def test_a_page_is_measured_through_any_filter(drawn, monkeypatch, filters, packed):
    drawn.page(contents=f"[{drawn.stream(SHORT)} {drawn.stream(packed, filters)}]")
    monkeypatch.setattr(limits, "MAX_PDF_PAGE_BYTES", 70_000)
    assert drawn.blocks() == ["Cats purr."]
    monkeypatch.setattr(limits, "MAX_PDF_PAGE_BYTES", 50_000)
    with pytest.raises(ReadError, match="one of its pages is over the limit"):
        drawn.read()


def test_pages_that_share_a_stream_count_it_each(drawn):
    shared = drawn.stream(zlib.compress(SHORT + b" " * 1_000_000), FLATE)
    for _ in range(600):
        drawn.page(contents=shared)
    with pytest.raises(ReadError, match="limit of 500 MB"):
        drawn.read()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_huge_files_are_refused_under_a_cap_on_memory(drawn, tmp_path):
    packer = zlib.compressobj()
    start = packer.compress(SHORT) + packer.flush(zlib.Z_FULL_FLUSH)
    megabyte = packer.compress(SHORT.replace(b"Cats", b"Cats " * 200) * 1000) + packer.flush(
        zlib.Z_FULL_FLUSH
    )
    form = drawn.form(SHORT)
    for _ in range(9):
        form = drawn.form("/F Do " * 10, forms=f"/F {form}")
    pages = [
        lambda: drawn.page("/F Do", resources=f"/XObject<</F {form}>>"),
        lambda: drawn.page(contents=f"[{(drawn.stream(start + megabyte, FLATE) + ' ') * 3000}]"),
        lambda: drawn.page(contents=drawn.stream(start + megabyte * 12, FLATE)),
        lambda: drawn.page(contents=drawn.stream(start + megabyte * 1000, FLATE)),
    ]
    paths, n_objects = [], len(drawn.objects)
    for n, add_page in enumerate(pages):
        drawn.path, drawn.pages, drawn.objects = (
            tmp_path / f"{n}.pdf",
            [],
            drawn.objects[:n_objects],
        )
        add_page()
        paths.append(drawn.save())
    script = """
import pathlib, resource, sys, multiseg, multiseg.io.readers.documents.pdf
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 400_000_000,) * 2)
for name in sys.argv[1:]:
    try:
        multiseg.read(pathlib.Path(name))
    except ValueError as error:
        print(error)
"""
    printed = subprocess.check_output([sys.executable, "-P", "-c", script, *paths], text=True)
    assert printed.count("over the limit") == len(paths)
