"""The zip file that holds a Word document's parts. A part is unpacked when it is asked for."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from multiseg.io.files import limits

_MEDIA = re.compile(r"(?:media|embeddings|fonts)/[^/]*(?<!\.xml)\Z")
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError),
    *(etree.LxmlError, ValueError),
)


class Relationship(NamedTuple):
    """Its target is a part's name, or an address if it is external."""

    type: str
    target: str
    is_external: bool = False


def relationships_name(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", name + ".rels")


@contextmanager
def _opening() -> Iterator[None]:
    """The libraries report a broken file with whatever error they meet first."""
    try:
        yield
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:100]
        raise ValueError(f"it is a damaged Word or zip file ({cause})") from None


class Package:
    def __init__(self, data: bytes) -> None:
        with _opening():
            self.archive = zipfile.ZipFile(io.BytesIO(data))
        entries = self.archive.infolist()
        # Names of parts are compared without case, and some programs write backslashes.
        self._entries = {unquote(e.filename).replace("\\", "/").lower(): e for e in entries}
        if not any(name.startswith("word/") for name in self._entries):
            raise ValueError("it is a zip file, but no Word file; unpack it or export its text")
        # The sizes that an archive states can be trusted, since no more than that is unpacked.
        self.n_markup = sum(e.file_size for e in entries if not _MEDIA.search(e.filename))
        limits.check_unpacked_size(self.n_markup, sum(entry.file_size for entry in entries))
        self._roots: dict[str, Any] = {}
        self._relationships: dict[str, dict[str, Relationship]] = {}
        if any("purl.oclc.org" in link.type for link in self.relationships("").values()):
            raise ValueError("it is a Strict Open XML file; save it as an ordinary Word document")
        self.main = self.related("", "officeDocument")
        if self.root(self.main) is None:
            raise ValueError("it is a damaged Word file (its main part is missing)")

    def entry(self, part: str) -> zipfile.ZipInfo | None:
        return self._entries.get(part.lower())

    def read(self, entry: zipfile.ZipInfo) -> bytes:
        with _opening():
            return self.archive.read(entry)

    def root(self, part: str) -> Any:
        """A part's XML, or None if the part is missing."""
        if part not in self._roots and (entry := self.entry(part)):
            data = self.read(entry)
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            with _opening():
                self._roots[part] = etree.fromstring(data, parser) if data else None
        return self._roots.get(part)

    def relationships(self, part: str) -> dict[str, Relationship]:
        if part not in self._relationships:
            found = self._relationships[part] = {}
            root = self.root(relationships_name(part))
            for link in () if root is None else root:
                target, is_external = link.get("Target", ""), link.get("TargetMode") == "External"
                if not is_external:
                    path = posixpath.join("/", posixpath.dirname(part), unquote(target))
                    target = posixpath.normpath(path).lstrip("/")
                found[link.get("Id")] = Relationship(link.get("Type", ""), target, is_external)
        return self._relationships[part]

    def target(self, part: str, key: str | None) -> str:
        link = self.relationships(part).get(key or "")
        return link.target if link else ""

    def related(self, part: str, kind: str) -> str:
        """The name of the part that serves another as its "styles", say, or "" if none does."""
        links = self.relationships(part).values()
        return next((link.target for link in links if link.type.endswith("/" + kind)), "")
