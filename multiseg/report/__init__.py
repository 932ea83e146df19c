"""Results for the eye: the HTML page, notebook tables and plots.

Python writes a result into the page as data, and the page's script draws the views.
"""

from multiseg.report._changes import changes_page as changes_page
from multiseg.report._index import index_page as index_page
from multiseg.report._names import set_title as set_title, title_of as title_of
from multiseg.report._notebook import notebook_html as notebook_html
from multiseg.report._page import (
    digest_of as digest_of,
    page_end as page_end,
    page_start as page_start,
)
from multiseg.report._plot import plot as plot
from multiseg.report._result import render_html as render_html
