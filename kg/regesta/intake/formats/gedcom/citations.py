"""The sources of a GEDCOM file: the file itself, and each work that it cites."""

from dataclasses import dataclass, field
from pathlib import Path

from regesta.intake.formats.gedcom.lines import Node
from regesta.intake.reading import Context
from regesta.model import ids
from regesta.model.drafts import ClaimDraft, MentionDraft, SourceDraft
from regesta.model.sources import SourceDetails


@dataclass
class Work:
    """A source in the making."""

    key: str
    details: SourceDetails
    mentions: dict[str, MentionDraft] = field(default_factory=dict)
    claims: list[ClaimDraft] = field(default_factory=list)


class Works:
    def __init__(
        self, file: Path, records: dict[str, Node], language: str | None, context: Context
    ) -> None:
        self._file, self._records, self._language, self._context = file, records, language, context
        self.own = Work(context.key(file), SourceDetails(title=file.stem, language=language))
        """The file, on whose word alone an uncited event rests."""
        self._cited: dict[str, Work] = {}

    def cited_by(self, *nodes: Node) -> list[tuple[Work, str | None]]:
        """Each work, with its page, that the first of the nodes with any citation cites."""
        for node in nodes:
            found = [
                (work, citation.text("PAGE") or None)
                for citation in node.each("SOUR")
                if (work := self._work(citation))
            ]
            if found:
                self._context.took("citations", len(found))
                return found
        return [(self.own, None)]

    def drafts(self) -> list[SourceDraft]:
        return [
            SourceDraft(
                key=work.key,
                details=work.details,
                mentions=tuple(work.mentions.values()),
                claims=tuple(work.claims),
            )
            for work in (self.own, *self._cited.values())
            if work.mentions
        ]

    def _work(self, citation: Node) -> Work | None:
        value = citation.value
        if value and value not in self._cited:
            record = self._records.get(value)
            if record and record.tag == "SOUR":
                part, details = value.strip("@"), self._details(record)
            elif value.startswith("@"):
                message = f"{value} is not a source in this file"
                self._context.problem(self._file, f"line {citation.line}", message)
                return None
            else:
                part = ids.digest(value)[:8]
                details = SourceDetails(reference=value, language=self._language)
            self._cited[value] = Work(self._context.key(self._file, part), details)
        return self._cited.get(value)

    def _details(self, record: Node) -> SourceDetails:
        record.was_read = True
        short = record.text("ABBR")
        title = record.text("TITL") or short or record.value
        held = record.first("REPO")
        repository = self._records.get(held.value) if held else None
        parts = [
            record.text("AUTH"),
            title,
            # Further lines tell of supplements and reprints, which a citation can do without.
            "".join(facts.pieces).partition("\n")[0] if (facts := record.first("PUBL")) else "",
            repository.text("NAME") if repository else "",
            held.text("CALN") if held else "",
        ]
        reference = ", ".join(part.strip(" ,") for part in parts if part.strip(" ,"))
        return SourceDetails(
            title=title or None, reference=reference or None, language=self._language
        )
