"""Open Word files in one LibreOffice, and print what it makes of each, as JSON.

It runs under the Python that has LibreOffice's `uno`. Its arguments are a folder for the profile,
and the files. One whose name ends in "redline.docx" is read both accepted and rejected.
"""

import json
import subprocess
import sys
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connect(address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            return resolver.resolve(f"uno:{address}StarOffice.ComponentContext").ServiceManager
        except NoConnectException:
            time.sleep(0.2)
    raise TimeoutError("LibreOffice did not start")


def each(collection):
    items = collection.createEnumeration()
    while items.hasMoreElements():
        yield items.nextElement()


def paragraphs(text):
    for block in each(text):
        if block.supportsService("com.sun.star.text.TextTable"):
            for name in block.getCellNames():
                yield from paragraphs(block.getCellByName(name))
        else:
            yield block


def without_page_numbers(paragraph):
    """They follow from the layout, which revisions change."""
    return "".join(
        portion.getString()
        for portion in each(paragraph)
        if not (portion.TextField and "Page" in " ".join(portion.TextField.SupportedServiceNames))
    )


def tidy(texts):
    # LibreOffice puts a space of no width where a tracked drawing is anchored.
    return [line for text in texts if (line := " ".join(text.replace("\u200b", "").split()))]


def content(document):
    body = [(p.getString(), p.ListLabelString) for p in paragraphs(document.Text)]
    pages = [page for page in document.StyleFamilies["PageStyles"] if page.isInUse()]
    margins = (text for page in pages for text in (page.HeaderText, page.FooterText) if text)
    return {
        "body": tidy(text for text, _ in body),
        "numbers": [label for text, label in body if tidy([text])],
        "notes": tidy(
            n.getString() for kind in (document.Footnotes, document.Endnotes) for n in kind
        ),
        "margins": sorted(
            set(tidy(without_page_numbers(p) for m in margins for p in paragraphs(m)))
        ),
    }


def examine(services, desktop, path):
    found = {}
    is_redline = path.name.endswith("redline.docx")
    for action in ("Accept", "Reject") if is_redline else ("Accept",):
        hidden = (PropertyValue(Name="Hidden", Value=True),)
        document = desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, hidden)
        document.lockControllers()
        found["revisions"] = [[r.RedlineType, r.RedlineAuthor] for r in each(document.Redlines)]
        helper = services.createInstance("com.sun.star.frame.DispatchHelper")
        frame = document.CurrentController.Frame
        helper.executeDispatch(frame, f".uno:{action}AllTrackedChanges", "", 0, ())
        found[action] = content(document)
        document.close(True)
    return found


def main(profile, *paths):
    address = f"pipe,name=multiseg{uuid.uuid4().hex};urp;"
    options = "--headless", "--norestore", f"-env:UserInstallation={profile.as_uri()}"
    with subprocess.Popen(["soffice", *options, f"--accept={address}"], stdout=sys.stderr):
        services = connect(address)
        desktop = services.createInstance("com.sun.star.frame.Desktop")
        try:
            print(json.dumps({str(path): examine(services, desktop, path) for path in paths}))
        finally:
            desktop.terminate()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
