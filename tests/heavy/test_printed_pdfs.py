"""A Word file that LibreOffice prints reads as the file itself does. The text was written for
the project."""

import json
import subprocess

import pytest

import multiseg

CLAUSE = (
    "The tenant keeps plot {n} free of weeds, and lets the committee's sub-contractors inspect it "
    "at any reasonable hour on {n} days of notice, whether or not the rent has been paid.[^{n}]\n\n"
    "(a) The yearly charge is ₹{n}00 for 10^2^ m^2^, ~~paid in advance and in full by bank "
    "transfer to the account that the treasurer names in writing~~ paid monthly.\n"
    "(b) Spraying H~2~O~2~ needs [consent](https://example.org/{n}) ☒.\n\n"
    "[^{n}]: Notice {n} may be given by letter.\n\n"
)
LEFTWARD = [
    "يدفع المستأجر 1,250 دينارا (لا أكثر) في اليوم الأول، ولا يجوز له استعمال USB Key في المكتب.",
    "השוכר משלם 15% (לא יותר) ביום הראשון, ואינו משתמש ב USB Key במשרד.",
]


@pytest.fixture(scope="module", params=["true", "false"], ids=["tagged", "untagged"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("printed")
    rows = "".join(f"| Plot {n} | {n * 7} | sown with beans |\n" for n in range(60))
    lease = "".join(f"# {n}. Duties of plot {n}\n\n{CLAUSE.format(n=n)}" for n in range(1, 15))
    lease += f"| Plot | Rent | State |\n|---|---|---|\n{rows}"
    lease = lease.replace("| Plot | Rent | State |", "Rents follow.\n\n| Plot | Rent | State |")
    leftward = "::: {dir=rtl}\n" + "\n\n".join(" ".join([s] * 3) for s in LEFTWARD) + "\n:::"
    for name, text in {"lease": lease, "leftward": leftward}.items():
        subprocess.run(["pandoc", "-o", folder / f"{name}.docx"], input=text.encode(), check=True)
    options = json.dumps({"UseTaggedPDF": {"type": "boolean", "value": request.param}})
    command = ["soffice", f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"]
    command += ["--headless", "--convert-to", f"pdf:writer_pdf_Export:{options}"]
    subprocess.run([*command, "--outdir", folder, *folder.glob("*.docx")], check=True)
    return folder


@pytest.mark.parametrize("name", ["lease", "leftward"])
def test_a_pdf_reads_as_its_source(folder, name):
    source, printed = (multiseg.read(folder / f"{name}.{suffix}") for suffix in ("docx", "pdf"))
    assert printed.text.split() == source.text.split()
    assert [link.target for link in printed.links] == [link.target for link in source.links]
    assert not multiseg.diff(source, printed)
