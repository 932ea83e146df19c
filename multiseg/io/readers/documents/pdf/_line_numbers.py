"""Set aside the numbers that count lines in a margin."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from multiseg.io.readers.documents.pdf._page import SENTENCE_ENDS, Line, Page, rows_of, text_of

_FEWEST = 3
# In points. Text seldom starts nearer to the paper's edge than this.
_MARGIN = 60


def _counters(page: Page, side: int) -> list[Line]:
    """Numbers that rise evenly down the page, further left (side 1) or right (-1) than all else."""
    numbers = [n for n in page.lines if len(n.text) < 6 and n.text.isdecimal() and not n.cell]
    if not numbers or len(numbers) == len(page.lines):
        return []

    def start(line: Line) -> float:
        return line.left if side == 1 else -line.right

    border = min(start(line) for line in set(page.lines).difference(numbers))
    outside = [line for line in numbers if start(line) + line.right - line.left < border]
    outside.sort(key=lambda line: line.y)
    steps = {int(b.text) - int(a.text) for a, b in pairwise(outside)}
    return outside if steps in (set(), {1}, {2}, {5}, {10}) else []


def _counts_lines(page: Page, numbers: list[Line], restarts: bool) -> bool:
    """The first column of a table, or a list's numbers, may rise evenly too."""
    if len(numbers) < _FEWEST:
        return False
    own = set(numbers)
    rows = [row for row in rows_of(page.lines) if numbers[0].y - 1 <= row[0].y <= numbers[-1].y + 1]
    texts = [(row, [line for line in row if line not in own]) for row in rows]
    step = int(numbers[1].text) - int(numbers[0].text)
    n_bare = sum(len(rest) == len(row) for row, rest in texts)
    if step > 1:
        return abs(len(rows) - 1 - step * (len(numbers) - 1)) <= len(rows) / 5
    if 2 * sum(len(rest) > 1 for _, rest in texts) > len(rows):
        return False
    lines = [text_of(rest) for _, rest in texts if rest]
    n_wrapped = sum(
        len(a) > 40 and not a.endswith(SENTENCE_ENDS) and b[0].islower() for a, b in pairwise(lines)
    )
    is_outside = numbers[0].right - page.left < _MARGIN and len(numbers) >= 20
    # Pleading paper numbers every other line of single-spaced text, and empty lines too.
    is_paper = is_outside and len(lines) < len(rows)
    return is_paper or (
        4 * n_bare < len(rows) and (restarts or is_outside or 4 * n_wrapped > len(lines))
    )


def set_line_numbers_aside(pages: Sequence[Page]) -> None:
    for side in (1, -1):
        found = [(page, numbers) for page in pages if (numbers := _counters(page, side))]
        starts = Counter((n[0].text, round(n[0].y)) for _, n in found if len(n) >= 20)
        sure = {
            page.number: numbers
            for page, numbers in found
            if _counts_lines(page, numbers, starts[numbers[0].text, round(numbers[0].y)] > 1)
        }
        # A page with few lines goes as the others do.
        places = {round(line.right) for numbers in sure.values() for line in numbers}
        for page, numbers in found:
            if page.number in sure or (
                3 * len(sure) >= len(found) and round(numbers[0].right) in places
            ):
                page.set_aside("line number", text_of(numbers))
                own = set(numbers)
                page.lines = [line for line in page.lines if line not in own]
