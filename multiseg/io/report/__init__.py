"""The HTML page: its templates, styles and script."""

from multiseg.io.report._page import (
    page_end as page_end,
    page_start as page_start,
    render_html as render_html,
    title_of as title_of,
)
