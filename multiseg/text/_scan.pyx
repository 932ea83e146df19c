"""Find words in text, without the GIL and without a Python object for each occurrence."""

import re
import unicodedata

import numpy as np

from multiseg.text._numbering import WordList

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

cdef enum:
    UNSEEN, BLANK, OTHER, LETTER, MARK, HAN, HIRAGANA, KATAKANA, UNSPACED

cdef enum:
    TO_PREVIOUS = 1
    TO_NEXT = 2
    DIVIDES = 4

cdef extern from "Python.h":
    void* PyUnicode_AsUCS4(object text, void* buffer, Py_ssize_t size, int ends_with_0) except NULL

cdef enum:
    N_CODE_POINTS = 0x110000
    LONGEST_WORD = 48  # longer runs are hashes or noise; only their start is kept
    UNSPACED_WORD = 5  # letters to a word in Thai and its neighbours, roughly

# A long text is read about this much at a time, since reading takes thirty bytes a character.
WINDOW_CHARS = 1 << 18
SPACE = re.compile(r"\s")

# Filled as characters turn up: classifying all of Unicode would slow the import.
cdef uint8_t kinds[N_CODE_POINTS]
cdef uint32_t lowered[N_CODE_POINTS]
cdef uint8_t ties[N_CODE_POINTS]

# Vowels that are written before their consonant, and signs that stack the next consonant.
TIED_TO_NEXT = "เแโใไເແໂໃໄ\u1039\u17d2\u200d"
# Letters that behave as marks.
TIED_TO_PREVIOUS = "\u0e33\u0eb3\uff9e\uff9f\u200c\u200d"
# What Tibetan and Ethiopic put between syllables or words, in place of a space.
DIVIDERS = "\u0f0b\u1361"


cdef int classify(uint32_t code) except -1:
    character = chr(code)
    category = unicodedata.category(character)
    lowered[code] = ord(character.lower()[0])
    ties[code] = (
        TO_PREVIOUS * (category[0] == "M" or character in TIED_TO_PREVIOUS)
        + TO_NEXT * (character in TIED_TO_NEXT)
        + DIVIDES * (character in DIVIDERS)
    )
    if character.isspace():
        kinds[code] = BLANK
    elif category[0] not in "LNM" and code not in (0xAD, 0x200C, 0x200D):
        kinds[code] = OTHER
    elif 0x3041 <= code <= 0x3096:
        kinds[code] = HIRAGANA
    elif 0x30A1 <= code <= 0x30FF or 0xFF66 <= code <= 0xFF9F:
        kinds[code] = KATAKANA
    elif (0x3400 <= code <= 0x9FFF or 0xF900 <= code <= 0xFAFF or 0x20000 <= code <= 0x323AF
          or code == 0x3005):
        kinds[code] = HAN
    elif 0x0E00 <= code <= 0x0EFF or 0x1000 <= code <= 0x109F or 0x1780 <= code <= 0x17FF:
        kinds[code] = UNSPACED
    else:
        kinds[code] = LETTER if category[0] in "LN" else MARK
    return 0


for ascii_code in range(128):
    classify(ascii_code)


cdef const uint32_t[::1] code_points(str text):
    """The text as an array with a blank at the end, every character of it classified."""
    cdef uint32_t[::1] codes = np.empty(len(text) + 1, dtype=np.uint32)
    cdef Py_ssize_t i
    PyUnicode_AsUCS4(text, &codes[0], codes.shape[0], False)
    codes[len(text)] = 32
    # ASCII is classified from the start.
    for i in range(0 if text.isascii() else codes.shape[0]):
        if kinds[codes[i]] == UNSEEN:
            classify(codes[i])
    return codes


cdef list windows(str text):
    """The start and stop of each. They part at blanks, and so within no word."""
    bounds = [0]
    while blank := SPACE.search(text, bounds[len(bounds) - 1] + WINDOW_CHARS):
        bounds.append(blank.start())
    return list(zip(bounds, [*bounds[1:], len(text)]))


cdef inline bint is_tied(const uint32_t* code) noexcept nogil:
    """Whether a character and the one before it are written as one."""
    return ties[code[0]] & TO_PREVIOUS or ties[(code - 1)[0]] & TO_NEXT


cdef Py_ssize_t find_tokens(
    const uint32_t[::1] codes, int32_t[::1] starts, int32_t[::1] stops
) noexcept nogil:
    cdef Py_ssize_t i = 0, n = 0, start, stop, width, j
    cdef uint8_t kind
    while i < codes.shape[0]:
        kind = kinds[codes[i]]
        start = i
        i += 1
        if kind == BLANK or kind == OTHER or kind == MARK:
            continue
        while kinds[codes[i]] == kind or kinds[codes[i]] == MARK:
            i += 1
        # Without spaces to go by, overlapping pairs or triples of characters stand in for words.
        width = min(i - start, 2 if kind == HAN else 3 if kind == UNSPACED else i - start)
        stop = start
        for j in range(start, i - width + 1):
            if j == start or not is_tied(&codes[j]):
                stop = max(stop, j + width)
                while stop < i and is_tied(&codes[stop]):
                    stop += 1
                starts[n] = j
                stops[n] = stop
                n += 1
    return n


cdef inline bint same_word(
    const uint32_t* a, const uint32_t* b, Py_ssize_t length
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(length):
        if lowered[a[i]] != lowered[b[i]]:
            return False
    return True


cdef Py_ssize_t number_tokens(
    const uint32_t[::1] codes, const int32_t[::1] starts, const int32_t[::1] stops,
    int32_t[::1] table, int32_t[::1] word_ids, int32_t[::1] first_token,
) noexcept nogil:
    """Give equal tokens one number. `table` has room for an open-addressed hash of word id + 1."""
    cdef uint64_t mask = 1, slot
    cdef Py_ssize_t token, i, length, other, n_words = 0
    while 2 * <Py_ssize_t> mask < 3 * word_ids.shape[0]:
        mask = 2 * mask + 1
    table[:mask + 1] = 0
    for token in range(word_ids.shape[0]):
        length = min(stops[token] - starts[token], LONGEST_WORD)
        slot = 0
        for i in range(starts[token], starts[token] + length):
            slot = (slot + lowered[codes[i]]) * 0x9E3779B97F4A7C15ULL
        slot = (slot >> 32) & mask
        while table[slot]:
            other = first_token[table[slot] - 1]
            if length == min(stops[other] - starts[other], LONGEST_WORD) and same_word(
                &codes[starts[token]], &codes[starts[other]], length
            ):
                break
            slot = (slot + 1) & mask
        if not table[slot]:
            first_token[n_words] = token
            n_words += 1
            table[slot] = n_words
        word_ids[token] = table[slot] - 1
    return n_words


cdef tuple scan_window(str text):
    cdef const uint32_t[::1] codes = code_points(text)
    cdef Py_ssize_t most = codes.shape[0], n_tokens, n_words, word, i, start, size = 0
    result = [np.empty(most, dtype=np.int32) for _ in range(3)]
    cdef int32_t[::1] word_ids = result[0], starts = result[1], stops = result[2]
    cdef int32_t[::1] table = np.empty(3 * most + 2, dtype=np.int32)
    cdef int32_t[::1] first_token = np.empty(most, dtype=np.int32)
    with nogil:
        n_tokens = find_tokens(codes, starts, stops)
        n_words = number_tokens(codes, starts, stops, table, word_ids[:n_tokens], first_token)
        for word in range(n_words):
            size += min(stops[first_token[word]] - starts[first_token[word]], LONGEST_WORD) + 1
    spelling = np.empty(size, dtype="<u4")
    cdef uint32_t[::1] letters = spelling
    size = 0
    with nogil:
        for word in range(n_words):
            start = starts[first_token[word]]
            for i in range(start, min(stops[first_token[word]], start + LONGEST_WORD)):
                letters[size] = lowered[codes[i]]
                size += 1
            letters[size] = 32
            size += 1
    return str(spelling, "utf-32-le").split(), *[array[:n_tokens].copy() for array in result]


def scan(str text):
    """Split text into tokens, and number its distinct words in order of appearance.

    For ASCII text the tokens are ``re.finditer("[a-z0-9]+", text.lower())``.

    Returns
    -------
    words : list of str
        The distinct words, in lower case.
    word_ids, starts, stops : ndarray of shape (n_tokens,)
        Each token's word, and its offsets in the text.
    """
    if len(text) >= 2 ** 31 - 1:
        raise ValueError(f"{len(text):,} characters are too many; the limit is 2,147,483,646")
    if len(text) <= WINDOW_CHARS:
        return scan_window(text)
    known, columns = WordList(), ([], [], [])
    for start, stop in windows(text):
        words, word_ids, starts, stops = scan_window(text[start:stop])
        parts = known.add(words)[word_ids], starts + start, stops + start
        for column, part in zip(columns, parts):
            column.append(part)
    return known.words, *map(np.concatenate, columns)


def word_starts(str text):
    """Offsets of the words that size limits count.

    These are the words of ``text.split()``. In addition, each Chinese or Japanese character
    starts a word, as does each Tibetan syllable, and about every fifth letter of other scripts
    that are written without spaces. None of these starts inside a grapheme.
    """
    if len(text) <= WINDOW_CHARS:
        return word_starts_in_window(text)
    return np.concatenate([word_starts_in_window(text[a:b]) + a for a, b in windows(text)])


cdef word_starts_in_window(str text):
    cdef const uint32_t[::1] codes = code_points(text)
    cdef int64_t[::1] starts = np.empty(codes.shape[0], dtype=np.int64)
    cdef Py_ssize_t i, n = 0, run = 0
    cdef uint8_t kind, previous = BLANK
    with nogil:
        for i in range(codes.shape[0]):
            kind = kinds[codes[i]]
            run += kind == UNSPACED
            if kind != BLANK and (
                previous == BLANK
                or (
                    HAN <= kind <= KATAKANA
                    or (kind == UNSPACED and run > UNSPACED_WORD)
                    or (kind == LETTER and ties[codes[i - 1]] & DIVIDES)
                ) and not is_tied(&codes[i])
            ):
                starts[n] = i
                n += 1
                run = kind == UNSPACED
            previous = kind
    return np.array(starts[:n])
