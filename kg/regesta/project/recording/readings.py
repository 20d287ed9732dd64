"""Which reading of a line counts, and the recording of another in its place."""

from regesta.errors import ConflictError
from regesta.intake.documents.lines import with_line
from regesta.model.base import Id
from regesta.model.readings import ReadingChoice
from regesta.model.sources import Line, Reading, Region, Text, Transcript
from regesta.project.recording.scene import Scene
from regesta.project.recording.texts import record_new_version
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction


def as_written(text: Transcript, line: Line) -> str:
    return line.written or text.content[line.start : line.end]


def counting(snapshot: Snapshot, text: Text) -> dict[str, Reading]:
    """By line, the reading that stands in the text. Of equal ones, the chosen or the first."""
    written = {line.key: as_written(text, line) for line in text.lines}
    readings = snapshot.find(Reading, "source", [text.source]) if written else []
    standing = {each.id: each for each in readings if each.content == written.get(each.line)}
    chosen = [standing[each.reading] for each in snapshot.find(ReadingChoice, "reading", standing)]
    return {each.line: each for each in (*reversed(standing.values()), *chosen)}


def image_of(text: Transcript, line: Line) -> str | None:
    """The image on which a line has its region, if it has one."""
    number = line.region.page if line.region else None
    return next((page.image for page in text.pages if page.number == number), None)


def place_of(snapshot: Snapshot, reading: Reading) -> tuple[str, Region] | None:
    """The image and the region that a reading's line now has."""
    text = Scene(snapshot, reading.source, None).text
    line = next((each for each in text.lines if each.key == reading.line), None) if text else None
    image = image_of(text, line) if text and line else None
    return (image, line.region) if image and line and line.region else None


def record_choice(
    tx: Transaction, reading: Id, note: str | None = None
) -> tuple[ReadingChoice, list[Id]]:
    """Make a reading the one that counts. Gives also the claims whose quotes that undoes."""
    chosen = tx.get(Reading, reading)
    scene = Scene.of(tx, chosen.source)
    text, lost = scene.text, []
    line = next((each for each in text.lines if each.key == chosen.line), None) if text else None
    if text is None or line is None:
        raise ConflictError(f"The source's present text no longer has the line {chosen.line}.")
    if counting(tx, text).get(line.key) == chosen:
        raise ConflictError(f"The reading {reading} is already the one that counts.")
    if chosen.content != as_written(text, line):
        version = record_new_version(tx, scene, with_line(text, line.key, chosen.content))
        text, lost = version.text, [claim.id for claim in version.lost]
    tx.summary = f"Chose the reading {reading} for the line {line.key}: {chosen.content}"
    if lost:
        tx.summary += f". No longer in the text, and flagged: the quotes of {', '.join(lost)}"
    return tx.add(ReadingChoice, reading=reading, text=text.id, note=note or None), lost
