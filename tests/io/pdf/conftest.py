"""A PDF that is drawn a line at a time, on pages of 600 by 800 points whose y grows downwards."""

import pytest

from multiseg import read

FONTS = {"R": "Helvetica", "B": "Helvetica-Bold", "C": "Courier", "W": "Wingdings"}


class Pdf:
    def __init__(self, path):
        self.path, self.catalog, self.pages, self.objects = path, "", [], ["", ""]
        self.fonts = "".join(
            f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
            for key, name in FONTS.items()
        )

    @staticmethod
    def at(x, y, text, size=10, font="R"):
        return f"BT /{font} {size} Tf {x} {800 - y} Td ({text}) Tj ET"

    @staticmethod
    def rule(x0, y0, x1, y1):
        return f"{x0} {800 - y0} m {x1} {800 - y1} l S"

    @staticmethod
    def box(left, top, right, bottom):
        return f"[{left} {800 - bottom} {right} {800 - top}]"

    def prose(self, y, sentences):
        return "\n".join(self.at(70, y + 12 * n, text) for n, text in enumerate(sentences))

    def add(self, body):
        self.objects.append(body)
        return f"{len(self.objects)} 0 R"

    def stream(self, data, entries=""):
        data = data.decode("latin-1") if isinstance(data, bytes) else data
        return self.add(f"<<{entries}/Length {len(data)}>>stream\n{data}\nendstream")

    def form(self, drawing, entries="", forms="", box="[0 0 600 800]"):
        resources = f"/Resources<</Font<<{self.fonts}>>/XObject<<{forms}>>>>"
        return self.stream(drawing, f"/Subtype/Form/BBox{box}{resources}{entries}")

    def page(self, *drawing, resources="", entries="", contents=None):
        contents = contents or self.stream("\n".join(drawing))
        head = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {contents}{entries}"
        self.pages.append(self.add(f"<<{head}/Resources<</Font<<{self.fonts}>>{resources}>>>>"))
        return self.pages[-1]

    def save(self):
        self.objects[0] = f"<</Type/Catalog/Pages 2 0 R{self.catalog}>>"
        self.objects[1] = f"<</Type/Pages/Count {len(self.pages)}/Kids[{' '.join(self.pages)}]>>"
        body = "".join(f"{n} 0 obj\n{own}\nendobj\n" for n, own in enumerate(self.objects, 1))
        self.path.write_bytes(f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1"))
        return self.path

    def read(self):
        return read(self.save())

    def blocks(self, *kinds):
        document = self.read()
        own = (block for block in document.blocks if not kinds or block.kind in kinds)
        return [document.text[block.start : block.stop] for block in own]

    def asides(self, kind):
        return [aside.text for aside in self.read().asides if aside.kind == kind]


@pytest.fixture
def drawn(tmp_path):
    return Pdf(tmp_path / "a.pdf")
