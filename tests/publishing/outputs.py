"""Reading what was published. Every person and archive here is invented."""

import zipfile

from lxml import etree, html

ARCHIVE = "Wrayford County Record Office"
DEED = (
    "𐆖 Abel Thackray sold a mill to Inés Ferrándiz in 1790, before the flood.\n\n"
    "Inés Ferrándiz was born in 1750. Abel Thackray died in 1801."
)
HOSTILE = 'Bob <script>alert("x")</script> & <img src=x onerror=alert(1)> {{ 7*7 }} Tables'
SECRETS = [
    "orsolya",
    "vexley",
    "zither",
    "grandniece",
    "quillon",
    "marsk",
    "harpoon",
    "sealed papers",
    "xanadu",
    "yelland",
    "jessamy",
    "pellow",
]
WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}


def contents(path):
    """Every file of a folder or of a Word document, by name."""
    if path.is_file():
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    return {f.relative_to(path).as_posix(): f.read_bytes() for f in path.rglob("*") if f.is_file()}


def page(site, name):
    return html.fromstring((site / name).read_text(encoding="utf-8"))


def texts(element, path):
    return [" ".join(each.text_content().split()) for each in element.xpath(path)]


def paragraphs(book, part):
    """The text of each paragraph of the `document` or of its `footnotes`."""
    root = etree.fromstring(contents(book)[f"word/{part}.xml"])
    found = (
        "".join(p.xpath(".//w:t/text()", namespaces=WORD)) for p in root.iterfind(".//w:p", WORD)
    )
    return [" ".join(text.split()) for text in found if text.strip()]
