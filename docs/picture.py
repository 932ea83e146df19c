"""Make report.png again, from the example that the README and report.md show. Needs Chromium.

Run it after training, or when the page's look changes: python docs/picture.py
It prints the page's words, to check against what those two files say of the picture.
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import multiseg

DOCS = Path(__file__).parent
WINDOW = {"width": 1280, "height": 1180}


def main() -> None:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        multiseg.align(DOCS.parent / "examples" / "bridge").save(report)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(offline=True, viewport=WINDOW, color_scheme="light")
        page.goto(report.as_uri())
        page.wait_for_timeout(200)  # the bands between columns are drawn in a later frame
        page.screenshot(path=DOCS / "report.png")
        print(page.inner_text("body"))


if __name__ == "__main__":
    main()
