"""The HTML page. Python writes a result into it as data, and its script draws the views."""

from multiseg.io.report._changes import changes_page as changes_page
from multiseg.io.report._index import index_page as index_page
from multiseg.io.report._names import title_of as title_of
from multiseg.io.report._page import page_end as page_end, page_start as page_start
from multiseg.io.report._result import render_html as render_html
