"""HTML's elements, by how a browser shows them."""

HEADINGS = {f"h{level}": level for level in range(1, 7)}
CODE = frozenset({"pre", "listing", "xmp", "plaintext"})
LISTS = frozenset({"ul", "ol", "menu", "dir"})
BLOCKS = frozenset({
    *HEADINGS, *CODE, *LISTS, "address", "article", "aside", "blockquote", "body", "caption",
    "center", "dd", "details", "dialog", "div", "dl", "dt", "fieldset", "figcaption", "figure",
    "footer", "form", "header", "hgroup", "hr", "legend", "li", "main", "nav", "noscript", "p",
    "search", "section", "summary", "table", "td", "th", "tr",
})  # fmt: skip
UNSEEN = frozenset({
    "annotation", "annotation-xml", "audio", "canvas", "datalist", "defs", "desc", "iframe",
    "metadata", "mphantom", "noembed", "noframes", "rp", "script", "style", "template",
    "video", "progress", "meter",
})  # fmt: skip
# Their text is not the block's, and is gathered apart.
APART = ("button", "option", "rt", "title")
INLINE_CODE = frozenset({"code", "kbd", "samp", "tt"})
ICONS = ("i", "span", "svg")
BUTTONS = ("submit", "button", "reset")
# These take the colour and size of the text around them, unless they have a class.
PLAIN_INLINE = frozenset({"b", "em", "i", "span", "strong", "u"})
# A drawing's labels, and a form's fields, stand clear of the text around them.
SPACED = ("text", "textarea", "select", "mtd")
PERMALINKS = frozenset({"¶", "#", "§", "🔗", "\u200b"})
TAG_OF_ROLE = {
    "table": "table", "grid": "table", "row": "tr", "cell": "td", "gridcell": "td",
    "columnheader": "th", "rowheader": "th",
}  # fmt: skip
