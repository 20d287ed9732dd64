"""Reads a wave, or refuses it whole with every entry that is at fault."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from regesta.errors import InvalidError, Problem
from regesta.intake.scales import Scales
from regesta.model.nesting import JsonDepth
from regesta.model.settings import Limits
from regesta.model.text import exact_key
from regesta.model.verdicts import Imported, Outcome
from regesta.model.waves import Cited, Grading, WaveEntry, WaveFile

REFUSED = "Nothing was loaded, because the wave is malformed."


@dataclass(frozen=True)
class Graded:
    """A verifier's block, with its meaning on its scale."""

    outcome: Outcome
    reasons: str | None
    correction: str | None
    imported: Imported


@dataclass(frozen=True)
class Item:
    """One pair of a URL and a claim, with all that its entry and its wave say of it."""

    lane: str
    entry: WaveEntry
    cited: Cited
    language: str
    graded: Graded | None

    @property
    def where(self) -> str:
        return _where(self.lane, self.entry.id)


def read_wave(
    content: str, scales: Scales, languages: Sequence[str], limits: Limits
) -> tuple[WaveFile, list[Item]]:
    wave = _parsed(content, limits)
    items: list[Item] = []
    problems: list[Problem] = []
    for lane, entries in wave.lanes.items():
        for key, count in Counter(entry.id for entry in entries).items():
            if count > 1:
                problems.append(Problem(_where(lane, key), f"{count} entries have this id"))
        for entry in entries:
            try:
                items += _items(wave, lane, entry, scales, languages)
            except InvalidError as error:
                problems.append(Problem(_where(lane, entry.id), error.message))
    if problems or not items:
        raise InvalidError(REFUSED, problems or [Problem("lanes", "there is no entry")])
    return wave, items


def _parsed(content: str, limits: Limits) -> WaveFile:
    JsonDepth(limits.nesting).feed(content.encode("utf-8", "replace"))
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except ValueError as error:
        raise InvalidError(REFUSED, [Problem("", f"it is not JSON: {error}")]) from error
    try:
        return WaveFile.model_validate(data)
    except ValidationError as error:
        # Pydantic also calls a list too short when it has refused all that was in it.
        found = (e for e in error.errors() if not (e["type"] == "too_short" and e["input"]))
        problems = (Problem(_place(e["loc"], data), _plain(e["type"], e["msg"])) for e in found)
        raise InvalidError(REFUSED, problems) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A parser would keep the last of two lanes of one name, and lose the other in silence."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        where = f"entry {found['id']!r}" if "id" in found else ""
        raise InvalidError(REFUSED, [Problem(where, f"the key {key!r} is given twice")])
    return found


def _plain(kind: str, message: str) -> str:
    plain = {
        "model_type": "it must be an object",
        "tuple_type": "it must be a list",
        "too_short": "it is empty",
        "missing": "it is missing",
        "extra_forbidden": "a wave has no such key",
    }
    return plain.get(kind, message.removeprefix("Value error, "))


def _place(path: tuple[int | str, ...], data: Any) -> str:
    """An entry by its id, or else by its number. Lists count from 1."""
    steps = [str(step + 1) if isinstance(step, int) else step for step in path]
    match path:
        case ("lanes", str(lane), int(index), *_) if lane in data["lanes"]:
            entry = data["lanes"][lane][index]
            key = entry.get("id") if isinstance(entry, dict) else None
            where = _where(lane, key if key and isinstance(key, str) else index + 1)
            return ", ".join(filter(None, (where, ".".join(steps[3:]))))
    return ".".join(steps)


def _where(lane: str, entry: str | int) -> str:
    return f"lane {lane!r}, entry {entry!r}"


def _items(
    wave: WaveFile, lane: str, entry: WaveEntry, scales: Scales, languages: Sequence[str]
) -> Iterator[Item]:
    language = entry.language or wave.language or (languages[0] if len(languages) == 1 else None)
    if language is None:
        raise InvalidError(f"give its language, or the wave's: {', '.join(languages)}")
    if entry.verifier and entry.verifier.correction:
        covered = {cited.claim for cited in entry.sources if not cited.verifier}
        if len(covered) > 1:
            raise InvalidError(
                f"one correction cannot stand for {len(covered)} different claims: "
                "put a verifier block beside the claim that it corrects"
            )
    for cited in entry.sources:
        grading = cited.verifier or entry.verifier
        if grading and grading.correction == cited.claim:
            raise InvalidError("its correction is the claim as it stands")
        yield Item(
            lane, entry, cited, language, _graded(wave, grading, scales) if grading else None
        )


def _graded(wave: WaveFile, grading: Grading, scales: Scales) -> Graded:
    if (verifier := wave.verifier) is None:
        raise InvalidError("it has a verdict, and the wave names no verifier")
    grade = grading.verdict.lower()
    if verifier.scale and verifier.scale not in scales:
        raise InvalidError(f"there is no scale {verifier.scale!r}, only {', '.join(scales)}")
    allowed = [verifier.scale] if verifier.scale else list(scales)
    fitting = [name for name in allowed if grade in scales[name]]
    if not fitting:
        words = ", ".join(word for name in allowed for word in scales[name])
        raise InvalidError(f"the verdict {grading.verdict!r} is not one of {words}")
    if len(fitting) > 1:
        raise InvalidError(f"{grade!r} is on {' and '.join(fitting)}: give the verifier's scale")
    outcome = scales[fitting[0]][grade]
    if outcome is Outcome.CORRECT and not grading.correction:
        raise InvalidError(f"the verdict {grade!r} needs a correction")
    if outcome is not Outcome.CORRECT and grading.correction:
        raise InvalidError(f"the verdict {grade!r} takes no correction")
    ours, theirs = wave.author.family, verifier.family
    imported = Imported(
        date=grading.date or verifier.date or wave.date,
        scale=fitting[0],
        grade=grade,
        same_family=exact_key(ours) == exact_key(theirs) if ours and theirs else None,
    )
    return Graded(outcome, grading.reasons, grading.correction, imported)
