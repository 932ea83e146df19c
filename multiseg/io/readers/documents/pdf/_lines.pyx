"""Join a page's characters into lines, and write what is raised, lowered or struck out."""

import numpy as np

from multiseg.io.readers.documents._notation import lowered, raised, struck
from multiseg.io.readers.documents.pdf import _page
from multiseg.io.readers.documents.pdf._page import Line, Style

from libc.math cimport fabs

# All in ems.
cdef double WIDE_GAP = _page.WIDE_GAP, WORD_GAP = _page.WORD_GAP
# Where blanks are drawn, this much room without one is a step to the next cell or tab stop.
cdef double TAB_GAP = 0.6
# Justifying stretches a blank no further.
cdef double WIDEST_BLANK = 3.0
# Smaller type that is only centred on a line stands a tenth above it, and LibreOffice lowers a
# subscript by 8%.
cdef double RAISED = 0.2, LOWERED = 0.06, SAME_LEVEL = 0.04

cdef enum:
    LONGEST_SHIFTED = 30  # characters
    # Chinese and Japanese are justified by spreading their characters.
    FIRST_UNSPACED = 0x2E80

# Characters in a row that are alike in all that is kept of them.
cdef struct Run:
    Py_ssize_t start, stop, style, link
    int shape, turns
    double left, right, y, size
    bint is_struck, ends_in_blank, follows_blank, follows_border


cdef class Setter:
    """`tags` and `content_ids` go by shape, and no line crosses one of the `borders`.

    What OCR read is not typeset, and has no exact sizes to go by.
    """

    cdef const unsigned int[:] code
    cdef const int[:] shape, content_ids, turns
    cdef const Py_ssize_t[:] style, link, ink
    cdef const float[:] left, right, y
    cdef const double[:] size
    cdef const unsigned char[:] is_struck
    cdef const double[:, :] borders
    cdef str text
    cdef list styles, tags, targets
    cdef bint is_typeset

    def __init__(self, glyphs, styles, tags, content_ids, borders, targets, is_typeset):
        self.code, self.shape, self.style = glyphs.code, glyphs.shape, glyphs.style
        self.left, self.right, self.y, self.size = glyphs.left, glyphs.right, glyphs.y, glyphs.size
        self.is_struck, self.link = glyphs.is_struck.view(np.uint8), glyphs.link
        self.text, self.ink = glyphs.text, glyphs.ink
        self.styles, self.tags, self.content_ids, self.targets = styles, tags, content_ids, targets
        self.turns = np.array([own.turns for own in styles], np.intc)
        self.borders, self.is_typeset = np.array(borders, float).reshape(-1, 3), is_typeset

    cdef bint has_blank_after(self, Py_ssize_t at) noexcept:
        return at + 1 < len(self.code) and self.code[at + 1] == 32 and self.shape[at + 1] >= 0

    cdef bint draws_blanks(self) noexcept:
        cdef Py_ssize_t index, n_drawn = 0, n_all = 0
        for index in range(len(self.ink) - 1):
            if self.ink[index + 1] > self.ink[index] + 1:
                n_all += 1
                n_drawn += self.has_blank_after(self.ink[index])
        return 5 * n_drawn > 4 * n_all

    cdef bint has_border(self, Py_ssize_t a, Py_ssize_t b) noexcept:
        cdef double level = self.y[a] - 0.3 * self.size[a]
        cdef Py_ssize_t n
        for n in range(self.borders.shape[0]):
            if self.left[a] + self.right[a] < 2 * self.borders[n, 0] < self.left[b] + self.right[b]:
                if self.borders[n, 1] < level < self.borders[n, 2]:
                    return True
        return False

    cdef bint starts_run(self, Py_ssize_t a, Py_ssize_t b, bint draws_blanks, Run* run) noexcept:
        """Whether `b` starts a run after `a`. Sets what lies before that run."""
        cdef double gap = self.left[b] - self.right[a], em = max(self.size[a], self.size[b])
        cdef bint is_drawn = self.has_blank_after(a), is_new_line = False
        cdef bint is_same_shape = self.shape[a] == self.shape[b]
        cdef bint is_level = fabs(self.y[b] - self.y[a]) <= SAME_LEVEL * self.size[b]
        cdef bint is_straight = self.turns[self.style[b]] >= 0
        cdef double widest = WIDEST_BLANK if is_drawn and is_same_shape else WIDE_GAP
        cdef Py_ssize_t at
        for at in range(a + 1, b):
            is_new_line |= self.code[at] == 10
        # PDFium adds a line end at many raised characters, which is no sign of a blank.
        run.follows_blank = (
            is_drawn or gap > WORD_GAP * em or (b > a + 1 and is_level and not is_new_line)
        )
        run.follows_border = (
            draws_blanks and is_straight and not is_drawn and gap > TAB_GAP * em
            and self.code[a] < FIRST_UNSPACED
        ) or ((gap > 0.03 * em or not is_same_shape) and self.has_border(a, b))
        return (
            run.follows_border or is_new_line
            or (is_straight and not (is_level and -1.5 * em <= gap <= widest * self.size[b]))
            or self.style[a] != self.style[b] or self.link[a] != self.link[b]
            or self.is_struck[a] != self.is_struck[b]
            or self.content_ids[self.shape[a]] != self.content_ids[self.shape[b]]
        )

    cdef Py_ssize_t find_runs(self, Run* runs) noexcept:
        cdef Py_ssize_t index, at, n = 0
        cdef bint draws_blanks = self.draws_blanks()
        cdef Run* run = runs
        for index in range(len(self.ink)):
            at = self.ink[index]
            if index == 0 or self.starts_run(self.ink[index - 1], at, draws_blanks, runs + n):
                run = runs + n
                n += 1
                run.start, run.shape, run.style = at, self.shape[at], self.style[at]
                run.left, run.right, run.y = self.left[at], self.right[at], self.y[at]
                run.size, run.turns = self.size[at], self.turns[run.style]
                run.is_struck, run.link = self.is_struck[at], self.link[at]
            run.stop, run.ends_in_blank = at + 1, self.has_blank_after(at)
            run.left, run.right = min(run.left, self.left[at]), max(run.right, self.right[at])
        return n

    cdef bint is_drop_cap(self, Run* cap, Run* run):
        return (
            cap.size > 2 * run.size and cap.stop - cap.start == 1
            and -0.2 < (run.left - cap.right) / cap.size < 0.5
            and 0.2 < (cap.y - run.y) / cap.size < 1 and self.text[cap.start].isupper()
        )

    cdef Py_ssize_t count_on_line(self, Run* runs, Py_ssize_t n_runs) except -1:
        """How many of some runs are on the first one's line."""
        cdef Run* base = runs
        cdef Run* run
        cdef double right = base.right, size
        cdef Py_ssize_t n
        for n in range(1, n_runs):
            run = runs + n
            if n == 1 and self.is_drop_cap(base, run):
                base.y, base.size, base.style = run.y, run.size, run.style
                run.follows_blank = run.follows_border = False
                right = run.left
            size = max(base.size, run.size)
            if (
                run.follows_border or run.turns != base.turns or fabs(run.y - base.y) > 0.6 * size
                or run.right < runs[n - 1].left - size
                # The number of a line is small, and may stand near it.
                or run.left - right > WIDE_GAP * (base.size if n == 1 else size)
            ):
                return n
            tag, last = self.tags[run.shape], self.tags[runs[n - 1].shape]
            if tag is not last and tag and last and tag.cell != last.cell:
                return n
            right = max(right, run.right)
            if run.size > 0.92 * base.size:
                base = run
        return n_runs

    cdef int shift(self, Run* run, Run* main) except -2:
        """1 if a run is raised, and -1 if it is lowered."""
        cdef double rise = (main.y - run.y) / main.size
        if not self.is_typeset or run.stop - run.start > LONGEST_SHIFTED:
            return 0
        if -LOWERED < rise < RAISED:
            return 0
        if 0.4 < run.size / main.size < 0.92 or (
            run.size == main.size and not run.follows_blank and fabs(rise) > RAISED
            and self.text[run.start:run.stop].lstrip("+-−").isdecimal()
        ):
            return 1 if rise > 0 else -1
        return 0

    cdef str written(self, Run* runs, Py_ssize_t n_runs, Run* main):
        cdef str whole = "", alike = "", piece = ""
        cdef Py_ssize_t n
        cdef int shift = self.shift(runs, main), following
        cdef bint ends_strike
        for n in range(n_runs):
            if n and runs[n].follows_blank:
                piece += " "
            piece += self.text[runs[n].start:runs[n].stop]
            ends_strike = n + 1 == n_runs or runs[n + 1].is_struck != runs[n].is_struck
            following = self.shift(runs + n + 1, main) if n + 1 < n_runs else 0
            if ends_strike or following != shift:
                alike += piece if shift == 0 else raised(piece) if shift > 0 else lowered(piece)
                piece, shift = "", following
            if ends_strike:
                whole += struck(alike) if runs[n].is_struck else alike
                alike = ""
        return whole

    cdef tuple links(self, Run* runs, Py_ssize_t n_runs, Run* main):
        cdef Py_ssize_t n, first = 0
        cdef tuple found = ()
        for n in range(n_runs):
            if n + 1 == n_runs or runs[n + 1].link != runs[n].link:
                # The words before a link show which of their kind it is on.
                if runs[n].link >= 0 or n + 1 < n_runs:
                    words = self.written(runs + first, n + 1 - first, main)
                    found += ((words, self.targets[runs[n].link] if runs[n].link >= 0 else ""),)
                first = n + 1
        return found

    cdef object style_of(self, Run* runs, Py_ssize_t n_runs, Run* main):
        """A line is bold if all its words are, and of fixed width if all of it is."""
        style = self.styles[main.style]
        cdef bint is_bold = style.is_bold, is_fixed = style.is_fixed
        cdef Py_ssize_t n
        if n_runs == 1 or not (is_bold or is_fixed):
            return style
        for n in range(n_runs):
            own = self.styles[runs[n].style]
            is_fixed &= own.is_fixed
            if is_bold and not own.is_bold:
                is_bold = not any(map(str.isalpha, self.text[runs[n].start:runs[n].stop]))
        return Style(style.size, is_bold, is_fixed, style.turns)

    def lines(self, page):
        """Lines in the order in which they are drawn."""
        cdef bytearray memory = bytearray((len(self.ink) + 1) * sizeof(Run))
        cdef Run* runs = <Run*><char*>memory
        cdef Run* main
        cdef Py_ssize_t n_left = self.find_runs(runs), n_runs, n
        cdef double right, weight, most
        cdef list found = []
        while n_left:
            n_runs, main, right, most = self.count_on_line(runs, n_left), runs, runs.right, 0
            for n in range(n_runs):
                # Size counts for much, since an exponent may be longer than its base.
                weight = (runs[n].stop - runs[n].start) * runs[n].size ** 4
                if weight > most:
                    main, most = runs + n, weight
                right = max(right, runs[n].right)
            found.append(Line(
                self.written(runs, n_runs, main), runs.left, right, main.y,
                self.style_of(runs, n_runs, main), page, runs[n_runs - 1].ends_in_blank,
                self.tags[main.shape], self.links(runs, n_runs, main),
            ))
            runs += n_runs
            n_left -= n_runs
        return found
