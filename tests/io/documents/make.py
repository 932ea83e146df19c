"""Make the files in this folder again from handbook.md and lease.fodt.

Both were written for the project. It needs pandoc, LibreOffice, Chromium and pdftoppm.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TWO_COLUMNS = """
@page { size: 170mm 150mm; margin: 18mm 14mm;
  @top-center { content: "Alder Street garden"; font-size: 9pt }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font-size: 9pt } }
body { columns: 2; column-gap: 6mm; font: 10pt serif; text-align: justify }
h1 { column-span: all } p { margin: 0; text-indent: 1.5em } table { width: 100% }
"""
LONG_WORDS = ("applica|tions", "member|ship", "com|mittee", "bee|keepers", "treas|urer", "com|post")
RIGHT_TO_LEFT = (
    "تنام القطة طوال اليوم وتصطاد في المساء عندما يهدأ البيت. ",
    "החתול ישן כל היום וצד בערב כאשר הבית שקט. ",
)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)


def convert(source: Path, target: Path, work: Path, options: dict | None = None) -> None:
    form = target.suffix[1:] + (f":writer_pdf_Export:{json.dumps(options)}" if options else "")
    profile = f"-env:UserInstallation={(work / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", form, "--outdir", work / "out", source)
    shutil.move(work / "out" / (source.stem + target.suffix), target)


def print_page(body: str, style: str, target: Path, work: Path, *flags: str) -> None:
    page = work / "page.html"
    page.write_text(f"<!doctype html><meta charset=utf-8><style>{style}</style>{body}", "utf-8")
    flags += ("--headless", "--no-sandbox", "--no-pdf-header-footer", "--disable-pdf-tagging")
    run("chromium", *flags, f"--user-data-dir={work / 'browser'}", f"--print-to-pdf={target}", page)


def main(work: Path) -> None:
    source = HERE / "handbook.md"
    for suffix in (".html", ".docx"):
        run("pandoc", "-f", "gfm", source, "-o", source.with_suffix(suffix))
    bookmarks = {"ExportBookmarks": {"type": "boolean", "value": "true"}}
    convert(HERE / "handbook.docx", HERE / "handbook-libreoffice.pdf", work, bookmarks)
    body = (HERE / "handbook.html").read_text("utf-8")
    print_page(body, "table { width: 70% }", HERE / "handbook-chromium.pdf", work)
    for word in LONG_WORDS:
        body = re.sub(word.replace("|", "") + "(?![^<]*>)", word.replace("|", "\xad"), body)
    print_page(body, TWO_COLUMNS, HERE / "handbook-columns.pdf", work)
    body = "".join(f"<p dir=rtl>{sentence * 4}</p>" for sentence in RIGHT_TO_LEFT)
    print_page(body, "p { font-family: 'DejaVu Sans' }", HERE / "right-to-left.pdf", work)

    convert(HERE / "lease.fodt", HERE / "lease.docx", work)
    convert(HERE / "lease.fodt", HERE / "lease.doc", work)
    password = {
        "EncryptFile": {"type": "boolean", "value": "true"},
        "DocumentOpenPassword": {"type": "string", "value": "plot"},
    }
    (work / "note.txt").write_text("The gate is locked.")
    convert(work / "note.txt", HERE / "encrypted.pdf", work, password)
    pdf = HERE / "handbook-chromium.pdf"
    run("pdftoppm", "-r", "20", "-mono", "-png", "-singlefile", pdf, work / "scan")
    print_page("<img src=scan.png>", "", HERE / "scanned.pdf", work)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
