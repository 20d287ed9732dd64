"""The reading text: what the editor would have a reader read, with the names tagged in it."""

import re
from dataclasses import dataclass

from regesta.intake.documents.builder import Mark, TranscriptBuilder
from regesta.intake.documents.xml import XML_ID, Element, first, tag, words
from regesta.intake.reading import Context
from regesta.model.identity import EntityType, Span
from regesta.model.sources import Transcript

LISTS = frozenset({"listPerson", "listPlace", "listOrg", "listRelation"})

_TYPES = {
    **dict.fromkeys(["persName", "person"], EntityType.PERSON),
    **dict.fromkeys(["placeName", "geogName", "settlement", "place"], EntityType.PLACE),
    **dict.fromkeys(["orgName", "org", "personGrp"], EntityType.GROUP),
}
_PARAGRAPHS = frozenset(
    [
        "ab",
        "address",
        "argument",
        "bibl",
        "byline",
        "closer",
        "dateline",
        "div",
        "div1",
        "div2",
        "div3",
        "div4",
        "docImprint",
        "epigraph",
        "floatingText",
        "head",
        "item",
        "lg",
        "list",
        "opener",
        "p",
        "postscript",
        "row",
        "salute",
        "signed",
        "sp",
        "table",
        "text",
        "titlePart",
        "trailer",
    ]
)
_LINES = frozenset({"l", "addrLine", "speaker"})
_PREFERRED = ("corr", "expan", "reg", "lem")
_CHOICES = ("choice", "app")
# In these, white space between the children only indents the file.
_NO_TEXT = frozenset({"choice", "subst", "app"})
_LEFT_OUT = {
    "note": "notes",
    "del": "deletions",
    "surplus": "deletions",
    "fw": "catchwords, signatures and running heads",
    "figure": "figures",
    "index": "index terms",
    "listBibl": "bibliographies",
    "listEvent": "lists of events",
    "metamark": "scribal marks",
    "am": "scribal marks",
}
_GAP = "[…]"


@dataclass(frozen=True)
class TaggedName:
    element: Element
    type: EntityType
    span: Span


def type_of(element: Element) -> EntityType | None:
    """What an element names or describes, if it is a person, a place or a group."""
    name = tag(element)
    return _TYPES.get(element.get("type", "") if name in ("rs", "name") else name)


def is_factoid(element: Element) -> bool:
    return element.get("type") == "factoid"


def reading_text(text: Element, context: Context) -> tuple[Transcript, list[TaggedName]]:
    walker = _Walker(context)
    walker.visit(text)
    transcript = walker.builder.finish()
    context.took("words rejoined at a line's end", walker.builder.rejoined)
    names = []
    for element, type, first_mark, last_mark in walker.names:
        start, end = walker.builder.span(first_mark, last_mark)
        if start < end:
            span = Span(start=start, end=end, form=transcript.content[start:end])
            names.append(TaggedName(element, type, span))
    return transcript, names


def reading(element: Element, without: tuple[str, ...] = ()) -> str:
    """One element's reading text on one line, less any parts of the given names."""
    if not len(element):
        return words(element)
    walker = _Walker(Context(), without)
    walker.within(element)
    return " ".join(walker.builder.finish().content.split())


class _Walker:
    def __init__(self, context: Context, without: tuple[str, ...] = ()) -> None:
        self.context = context
        self.builder = TranscriptBuilder()
        self.names: list[tuple[Element, EntityType, Mark, Mark]] = []
        self._without = without
        self._naming: EntityType | None = None

    def visit(self, element: Element) -> None:
        name = tag(element)
        if name in LISTS or name in self._without or is_factoid(element):
            return
        if kind := _LEFT_OUT.get(name):
            self.context.left_out(kind)
            self._pages_in(element)
        elif not self._milestone(element, name):
            self._part(name)
            outer, type = self._naming, type_of(element)
            # A settlement within a place's name is a part of that name, not another.
            start = self.builder.mark() if type and type is not outer else None
            self._naming = type or outer
            self.within(element)
            self._naming = outer
            if type and start:
                self.names.append((element, type, start, self.builder.mark()))
            self._part(name)

    def within(self, element: Element) -> None:
        name = tag(element)
        if name in _CHOICES and len(element):
            chosen = next((e for e in element if tag(e) in _PREFERRED), element[0])
            self.context.left_out("readings that an editor replaces", len(element) - 1)
            self.visit(chosen)
            for other in element:
                if other is not chosen and first(chosen, ".//pb") is None:
                    self._pages_in(other)
            return
        self.builder.add(element.text or "" if name not in _NO_TEXT else "")
        for child in element:
            self.visit(child)
            self.builder.add(child.tail or "" if name not in _NO_TEXT else "")

    def _pages_in(self, element: Element) -> None:
        """A page still turns within what is left out, unless that is a note, on its own pages."""
        for turn in element.iterdescendants("{*}pb") if tag(element) != "note" else ():
            self.builder.page(_label(turn))

    def _part(self, name: str) -> None:
        if name in _PARAGRAPHS:
            self.builder.paragraph()
        elif name in _LINES:
            self.builder.new_line()

    def _milestone(self, element: Element, name: str) -> bool:
        """Deal with an element that stands for something other than its content."""
        if name in ("lb", "cb", "pb"):
            if element.get("break") == "no":
                self.builder.glue()
            elif name != "pb" or element.get("break") == "yes":
                self.builder.wrap()
            if name == "pb":
                self.builder.page(_label(element))
        elif name == "g" and element.get("ref", "").endswith(("EOLhyphen", "EOLunhyphen")):
            self.builder.glue()
        elif name == "gap" or (name == "g" and not words(element)):
            self.context.took("gaps, shown as […]")
            self.builder.add(_GAP)
        elif name == "space":
            self.builder.add(" ")
        else:
            if name == "cell" and element.getprevious() is not None:
                self.builder.add(" | ")
            return False
        return True


def _label(turn: Element) -> str | None:
    from_id = re.fullmatch(r"(?:p|page|pb|f)[._-]?(\d+[rv]?|[ivxl]+)", turn.get(XML_ID, ""))
    return turn.get("n", "").strip() or (from_id[1] if from_id else None)
