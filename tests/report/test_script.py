import re
from collections import Counter

from multiseg.report import page_end


def test_no_two_modules_declare_one_name():
    """They share one scope in the page, where a clash stops the whole script."""
    names = re.findall(r"^(?:async )?(?:const|let|function|class) (\w+)", page_end(), re.MULTILINE)
    assert len(names) > 100
    assert [name for name, count in Counter(names).items() if count > 1] == []
