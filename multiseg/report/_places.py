"""The headings and clauses by which the page cites a passage."""

from multiseg.common import one_line
from multiseg.text import MARKER, Document, Outline

# From a unit on: the innermost heading, and the number of the clause under it.
Landmark = tuple[int, str, str]


def landmarks(document: Document) -> list[Landmark]:
    """Each unit at which a document's outline gives another place."""
    outline, found = Outline(document), list[Landmark]()
    headings = [block for block in document.blocks if block.kind == "heading"]
    # A text's title is no place in it.
    has_title_alone = len(headings) == 1 and headings[0] is document.blocks[0]
    last = "", ""
    for unit, offset in enumerate(document.spans[:, 0].tolist() if document.blocks else ()):
        above, heading, clause = outline.places.headings(offset), "", ""
        for name in outline.path(offset):
            if name in above:
                heading = "" if has_title_alone else one_line(name)
            elif (marker := MARKER.match(f"{name} ")) and marker["number"]:
                clause = marker["number"].rstrip(".)")
        if (heading, clause) != last:
            found.append((unit, heading, clause))
            last = heading, clause
    return found
