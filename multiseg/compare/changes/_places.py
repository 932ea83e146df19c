"""Where the changes that are not in the body's words stand."""

from collections.abc import Callable

from multiseg.results import Change, Edit, Part, Passage, passage_at
from multiseg.text import Outline

# The outline of a version, by its side. It is only worked out if a change needs a place.
Outlines = Callable[[int], Outline]
# From an offset of the old text to that of the new, unless what stood there is gone.
Counterpart = Callable[[int], int | None]


def beside(outline: Outline, offset: int, name: str, text: str) -> Passage:
    """Something that belongs to a place in the body, such as a link's target, under its name."""
    place = passage_at(outline, offset, offset + 1)
    return Passage(0, len(text), text, (*place.headings, name), place.pages)


def replaced(
    old: Passage | None, new: Passage | None, part: Part, anchor: int, alert: str = ""
) -> Change:
    """One whole value for another, or one that came or went."""
    if not (old and new):
        return Change("added" if new else "removed", old, new, part=part, anchor=anchor)
    edit = Edit(old.text, new.text, 0, 0)
    if alert:
        edit = edit._replace(alerts=(alert,), notes=(f"{old.text} → {new.text}",))
    return Change("changed", old, new, (edit,), part=part, anchor=anchor)
