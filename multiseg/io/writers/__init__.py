"""From results to text, one format a file."""

from multiseg.io.writers._changes import (
    changes_json as changes_json,
    changes_markdown as changes_markdown,
    changes_text as changes_text,
    changes_workbook as changes_workbook,
)
from multiseg.io.writers._chapters import (
    render_ffmetadata as render_ffmetadata,
    render_podcast as render_podcast,
    render_vtt as render_vtt,
    render_youtube as render_youtube,
    require_times as require_times,
)
from multiseg.io.writers._markdown import render_markdown as render_markdown
from multiseg.io.writers._outline import render_text as render_text
from multiseg.io.writers._sheets import render_workbook as render_workbook
from multiseg.io.writers._tables import (
    JSON_VERSION as JSON_VERSION,
    render_json as render_json,
    render_jsonl as render_jsonl,
    render_statements as render_statements,
    render_table as render_table,
)
from multiseg.io.writers._workbook import (
    Cell as Cell,
    Sheet as Sheet,
    workbook_bytes as workbook_bytes,
    write_workbook as write_workbook,
)
