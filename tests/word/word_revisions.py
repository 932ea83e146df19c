"""Accept or reject a Word file's revisions, and check their markup, with none of our own code."""

import posixpath
import re
from collections import Counter
from urllib.parse import unquote

from lxml import etree
from word_markup import NAMESPACES, unzipped, zipped

W, R = (f"{{{NAMESPACES[prefix]}}}" for prefix in "wr")
STORIES = re.compile(r"word/(?:document|footnotes|endnotes|header|footer)[^/]*\.xml")
CAME, WENT = ("ins", "moveTo", "cellIns"), ("del", "moveFrom", "cellDel")


def find(root, path):
    return root.xpath(path, namespaces=NAMESPACES)


def any_of(names, start=".//"):
    return " | ".join(f"{start}w:{name}" for name in names)


def remove(elements):
    for element in elements:
        element.getparent().remove(element)


def stories(data):
    files = unzipped(data)
    return {name: etree.fromstring(files[name]) for name in files if STORIES.fullmatch(name)}


def with_stories(data, roots):
    return zipped(unzipped(data) | {name: etree.tostring(root) for name, root in roots.items()})


def _resolve(root, accept):
    kept, dropped = (CAME, WENT) if accept else (WENT, CAME)
    for change in find(root, ".//w:pPrChange"):
        properties = change.getparent()
        properties.remove(change)
        if not accept:
            properties[:] = [*change[0], *find(properties, "w:rPr | w:sectPr")]
    remove(find(root, f".//w:tr[w:trPr/w:{dropped[0]}] | .//w:tc[w:tcPr/w:{dropped[2]}]"))
    remove(find(root, ".//w:tbl[not(.//w:tr)]"))
    unmarked = find(root, f".//w:p[{any_of(dropped, 'w:pPr/w:rPr/')}]")
    remove(find(root, any_of(dropped)))
    ranges = [f"move{way}Range{end}" for way in ("From", "To") for end in ("Start", "End")]
    etree.strip_tags(root, *(W + name for name in (*kept, *ranges)))
    for paragraph in unmarked:
        following = find(paragraph, "following-sibling::*[self::w:p or self::w:tbl or self::w:sdt]")
        if following and following[0].tag == W + "p":
            at = len(find(following[0], "w:pPr"))
            following[0][at:at] = find(paragraph, "*[not(self::w:pPr)]")
            remove([paragraph])
        elif not find(paragraph, ".//w:t"):
            remove([paragraph])
    for name, plain in (("delText", "t"), ("delInstrText", "instrText")):
        for element in find(root, f".//w:{name}"):
            element.tag = W + plain


def resolved(data, accept):
    roots = stories(data)
    for root in roots.values():
        _resolve(root, accept)
    return with_stories(data, roots)


def revisions(data):
    """Each tracked stretch of words, in order, as its kind and its text."""
    return [
        (etree.QName(found).localname, "".join(find(found, ".//w:t/text() | .//w:delText/text()")))
        for root in stories(data).values()
        for found in find(root, f"({any_of(CAME + WENT)})[w:r or m:oMath]")
    ]


def _field_steps(root):
    return Counter(find(root, ".//w:fldChar/@w:fldCharType"))


def breaches(data):
    """The rules of ECMA-376 on revisions and packages that a file breaks."""
    files, found, ids = unzipped(data), [], []
    rules = {
        "deleted text in w:t": ".//w:del/w:r/w:t | .//w:del/w:r/w:instrText",
        "w:delText outside a deletion": ".//w:delText[not(../parent::w:del)]",
        "no author": f"({any_of([*CAME, *WENT, 'pPrChange'])})[not(@w:author and @w:date)]",
        "a link in a revision": f"({any_of(CAME + WENT)})/w:hyperlink",
        "a paragraph in a paragraph": ".//w:p/w:p | .//w:hyperlink/w:p",
        "properties that are not first": "(.//w:pPr | .//w:r/w:rPr)[preceding-sibling::*]",
        "a change of format that is not last": ".//w:pPrChange[following-sibling::*]",
        "a mark's properties in a former format": ".//w:pPrChange/w:pPr/w:rPr",
        "a cell that ends in no paragraph": ".//w:tc[not(w:p or w:sdt)]",
    }
    for name, root in stories(data).items():
        found += [rule for rule, path in rules.items() if find(root, path)]
        ranges = ("moveFromRangeStart", "moveToRangeStart")
        ids += find(root, f"({any_of([*CAME, *WENT, 'pPrChange', *ranges])})/@w:id")
        names = [sorted(find(root, f".//w:{start}/@w:name")) for start in ranges]
        found += ["a move with one end"] * (names[0] != names[1])
        for way in ("moveFrom", "moveTo"):
            open_ranges = set()
            for element in find(root, any_of([way, f"{way}RangeStart", f"{way}RangeEnd"])):
                if element.tag != W + way:
                    open_ranges ^= {element.get(W + "id")}
                elif len(element) and not open_ranges:
                    found.append("moved words outside a range")
            found += ["a range with no end"] * len(open_ranges)
        links = files.get(f"word/_rels/{posixpath.basename(name)}.rels", b"<none/>")
        targets = {link.get("Id"): link for link in etree.fromstring(links)}
        for key in filter(None, find(root, ".//@r:id | .//@r:embed")):
            path = unquote(targets[key].get("Target")) if key in targets else ""
            path = posixpath.normpath(posixpath.join("/word", path))[1:]
            if key not in targets or not (targets[key].get("TargetMode") or path in files):
                found.append(f"nothing behind {key}")
    for accept in (True, False):
        for root in stories(resolved(data, accept)).values():
            steps = _field_steps(root)
            found += ["a field with one end"] * (steps["begin"] != steps["end"])
    return found + ["an id that is used twice"] * (len(ids) != len(set(ids)))
