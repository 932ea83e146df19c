"""A Word file that is being added to, and then saved. Parts that nothing touched are copied."""

import io
import posixpath
import zipfile
from copy import deepcopy
from itertools import count
from typing import Any
from urllib.parse import quote

from lxml import etree

from multiseg.io.readers.documents.word import (
    Package,
    R,
    Relationship,
    W,
    WordFile,
    make,
    relationships_name,
)

_TYPES_PART = "[Content_Types].xml"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"
_RELATIONSHIPS = "{http://schemas.openxmlformats.org/package/2006/relationships}"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"
_PROPERTIES = "http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
_DESCRIPTION = "{http://purl.org/dc/elements/1.1/}description"
_ROOTS = {"header": "hdr", "footer": "ftr"}
_STYLE_LINKS = tuple(W + name for name in ("pStyle", "rStyle", "tblStyle", "basedOn"))


def _content_type(package: Package, part: str) -> str:
    types = package.root(_TYPES_PART)
    named = {
        (entry.get("PartName") or entry.get("Extension", "")).lower(): entry.get("ContentType")
        for entry in (() if types is None else types)
    }
    suffix = part.lower().rpartition(".")[2]
    return named.get(f"/{part.lower()}") or named.get(suffix) or "application/octet-stream"


def _serialized(root: Any) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


class Draft:
    """`roots` holds each part that will be written anew."""

    def __init__(self, file: WordFile) -> None:
        self.file, self._package = file, file.package
        file.accept_unshown()
        self.roots = {part: self._package.root(part) for part in file.revised}
        self._added: dict[str, bytes] = {}
        self._copies: dict[str, str] = {}
        self._numbers = count(1)

    def edit(self, part: str, blank: Any = None) -> Any:
        if part not in self.roots:
            root = self._package.root(part)
            self.roots[part] = blank if root is None else root
        return self.roots[part]

    def link(self, part: str, relationship: Relationship, key: str = "") -> str:
        known = self._package.relationships(part)
        key = key or next(k for n in self._numbers if (k := f"rIdOld{n}") not in known)
        known[key] = relationship
        kind, target, is_external = relationship
        if not is_external:
            target = quote(posixpath.relpath(f"/{target}", posixpath.dirname(f"/{part}")))
        blank = etree.Element(_RELATIONSHIPS + "Relationships", nsmap={None: _RELATIONSHIPS[1:-1]})
        links = self.edit(relationships_name(part), blank)
        link = etree.SubElement(links, _RELATIONSHIPS + "Relationship", Id=key, Type=kind)
        link.attrib.update({"Target": target} | ({"TargetMode": "External"} if is_external else {}))
        return key

    def _declare(self, part: str, content_type: str) -> None:
        types = self.edit(_TYPES_PART, etree.Element(_TYPES + "Types", nsmap={None: _TYPES[1:-1]}))
        name = quote(f"/{part}")
        types[:] = [entry for entry in types if entry.get("PartName") != name]
        etree.SubElement(types, _TYPES + "Override", PartName=name, ContentType=content_type)

    def _free_name(self, wanted: str) -> str:
        stem, suffix = posixpath.splitext(wanted)
        name = wanted
        while self._package.entry(name) or name in self.roots or name in self._added:
            name = f"{stem}-{next(self._numbers)}{suffix}"
        return name

    def add_part(self, kind: str) -> tuple[str, str]:
        """A new, empty part such as a "header": its name, and its key in the main part."""
        name = self._free_name(f"word/{kind}.xml")
        self.roots[name] = make(_ROOTS.get(kind, kind))
        self._declare(name, _WORD_TYPE.format(kind))
        return name, self.link(self._package.main, Relationship(f"{R[1:-1]}/{kind}", name))

    def part(self, kind: str) -> str:
        """The one part of a kind such as "footnotes", which is made if need be."""
        name = self.file.part(kind) or self.add_part(kind)[0]
        self.edit(name, make(kind))
        return name

    def _copy_part(self, source: Package, link: Relationship) -> Relationship:
        entry = None if link.is_external else source.entry(link.target)
        if entry is None:
            return link._replace(is_external=True)
        if link.target not in self._copies:
            name = self._copies[link.target] = self._free_name(link.target)
            self._added[name] = source.read(entry)
            self._declare(name, _content_type(source, link.target))
            for key, inner in source.relationships(link.target).items():
                self.link(name, self._copy_part(source, inner), key)
        return link._replace(target=self._copies[link.target])

    def adopt(self, element: Any, source: WordFile, source_part: str, part: str) -> Any:
        """Bring along the pictures and the styles that a copy of another file's markup needs."""
        links = source.package.relationships(source_part)
        for inner in element.iter():
            for name, key in inner.items():
                if name.startswith(R) and key in links:
                    inner.set(name, self.link(part, self._copy_part(source.package, links[key])))
            if inner.tag in _STYLE_LINKS:
                self._adopt_style(inner.get(W + "val"), source)
        return element

    def _adopt_style(self, key: str | None, source: WordFile) -> None:
        for style in source.styles.lineage(key):
            if style.get(W + "styleId") not in self.file.styles.by_id:
                style = self.file.styles.by_id[style.get(W + "styleId")] = deepcopy(style)
                style.attrib.pop(W + "default", None)
                etree.strip_elements(style, W + "numPr", W + "link", W + "next")
                self.roots[self.part("styles")].append(style)

    def describe(self, remark: str) -> None:
        """Add to the comments among the file's properties."""
        name = self._package.related("", "core-properties")
        if not name:
            name = self._free_name("docProps/core.xml")
            self._declare(name, "application/vnd.openxmlformats-package.core-properties+xml")
            kind = f"{_RELATIONSHIPS[1:-1]}/metadata/core-properties"
            self.link("", Relationship(kind, name))
        root = self.edit(name, etree.Element(f"{{{_PROPERTIES}}}coreProperties"))
        if (description := root.find(_DESCRIPTION)) is None:
            description = etree.SubElement(root, _DESCRIPTION)
        description.text = f"{description.text or ''} {remark}".strip()

    def _as_plain_document(self) -> None:
        """Word refuses a template, or a file with macros, under the name of a document."""
        main, plain = self._package.main, _WORD_TYPE.format("document.main")
        if _content_type(self._package, main) != plain:
            self._declare(main, plain)
            if self._package.related(main, "vbaProject"):
                links = self.edit(relationships_name(main))
                links[:] = [link for link in links if "vbaProject" not in link.get("Type", "")]

    def to_bytes(self) -> bytes:
        self._as_plain_document()
        written = self._added | {part: _serialized(root) for part, root in self.roots.items()}
        names = {self._package.entry(part): part for part in written}
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:

            def write(name: str, data: bytes) -> None:
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)

            for entry in self._package.archive.infolist():
                data = written.pop(names[entry]) if entry in names else self._package.read(entry)
                write(entry.filename, data)
            for name, data in written.items():
                write(name, data)
        return buffer.getvalue()
