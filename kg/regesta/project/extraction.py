"""Reading the sources that have not been read, and storing what the extractor proposes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from regesta.extract.documents import Document, Result
from regesta.model.accounts import AccountRole
from regesta.model.base import Id, Value
from regesta.model.calendars import Calendar
from regesta.model.claims import Claim, Hold
from regesta.model.drafts import MentionDraft
from regesta.model.grounding import Passage
from regesta.model.identity import EntityType, MentionDetails
from regesta.model.provenance import Author, Method
from regesta.model.sources import Extraction
from regesta.model.states import ClaimState, SourceState
from regesta.progress import Progress, silent
from regesta.project.languages import require_known
from regesta.project.lookup import entity_rows
from regesta.project.recording.claims import ClaimRecorder
from regesta.project.recording.scene import Scene
from regesta.project.sources import source_state
from regesta.project.subject import Subject
from regesta.store.transaction import Transaction

EXTRACTOR = Author.software("regesta extractor")

# Work is saved in steps of about this many mentions and claims, so an interrupted run resumes.
_STEP = 2000


class ExtractionReport(Value):
    sources: int
    """How many were read."""
    claims: int
    for_review: dict[Hold, int]
    """Proposals that wait for a person, by reason."""
    skipped: dict[str, int]
    """Clauses that gave no claim, by reason."""
    unreadable: dict[str, int]
    """Sources in a language that has no extraction rules, by language."""
    actions: tuple[Id, ...]


class Extracting(Subject):
    def prepare(self, languages: Sequence[str]) -> None:
        """Make sure that the models for these languages are at hand, fetching them if need be."""
        from regesta.extract import pipelines, reader

        self._require(AccountRole.CONTRIBUTOR)
        lexicons, models = self._workspace.lexicons, self._workspace.settings.models
        require_known(languages, self._workspace.folder.root)
        for language in languages:
            if reader.can_read(language, lexicons):
                pipelines.ensure(pipelines.pipeline_for(language, lexicons, models))

    def run(
        self, sources: Sequence[Id] = (), *, again: bool = False, progress: Progress = silent
    ) -> ExtractionReport:
        """Propose claims from the texts not yet read, or with `again` from all.

        Nothing is stored twice, and nothing comes back that a person rejected or corrected.
        """
        from regesta.extract import reader

        self._require(AccountRole.CONTRIBUTOR)
        workspace = self._workspace
        waiting, unreadable = [], Counter[str]()
        for source in self._unread(sources, again):
            if reader.can_read(source.language or "und", workspace.lexicons):
                waiting.append(source)
            else:
                unreadable[source.language or "und"] += 1
        waiting.sort(key=lambda source: (source.language, source.key))
        self.prepare(sorted({source.language for source in waiting if source.language}))

        by_id = {source.id: source for source in waiting}
        known = [row["name"] for row in entity_rows(self._read(), EntityType.PERSON, named=True)]
        results = reader.read(
            map(self._document, waiting),
            workspace.lexicons,
            models=workspace.settings.models,
            known=known,
        )
        actions: list[Id] = []
        stored, skipped = Counter[Hold | None](), Counter[str]()
        for step in _steps(results if waiting else (), by_id, progress):
            claims = self._store(step, by_id, actions)
            stored.update(claim.held for claim in claims)
            for result in step:
                skipped.update(result.skipped)
        return ExtractionReport(
            sources=len(waiting),
            claims=stored[None],
            for_review={hold: count for hold, count in stored.items() if hold},
            skipped=dict(skipped.most_common()),
            unreadable=dict(unreadable),
            actions=tuple(actions),
        )

    def _unread(self, sources: Sequence[Id], again: bool) -> list[SourceState]:
        snapshot = self._read()
        wanted = sources or snapshot.select_ids("sources", collection=None, language=None)
        states = [source_state(snapshot, source) for source in dict.fromkeys(wanted)]
        read = snapshot.latest(Extraction, "text", (state.text for state in states if state.text))
        return [state for state in states if state.text and (again or state.text not in read)]

    def _document(self, source: SourceState) -> Document:
        scene = Scene.of(self._read(), source.id)
        assert scene.text is not None
        assert source.language is not None
        marked = (m for m in scene.mentions if m.identifier and m.text == scene.text.id)
        return Document(
            id=source.id,
            text=scene.text.content,
            language=source.language,
            calendar=source.calendar or Calendar.GREGORIAN,
            known_names=source.names,
            known_places=source.places,
            mentions=tuple(
                MentionDraft(key=m.id, **{f: getattr(m, f) for f in MentionDetails.model_fields})
                for m in marked
            ),
        )

    def _store(
        self, step: list[Result], sources: dict[Id, SourceState], actions: list[Id]
    ) -> list[Claim]:
        from regesta.extract import pipelines, reader

        workspace, claims = self._workspace, []
        language = sources[step[0].id].language or "und"
        pipeline = pipelines.pipeline_for(language, workspace.lexicons, workspace.settings.models)
        with self._write("extract", machine=EXTRACTOR) as tx:
            tx.method = Method(extractor=reader.VERSION, model=pipeline)
            tx.run = actions[0] if actions else tx.id
            recorder = ClaimRecorder(tx, workspace)
            for result in step:
                scene = Scene.of(tx, result.id)
                # A text corrected while it was being read waits for the next run.
                if scene.text and scene.text.id == sources[result.id].text:
                    claims += record_reading(tx, recorder, scene, result, reader.VERSION)
            found = f"{len(claims)} claim{'s' * (len(claims) != 1)}"
            tx.summary = f"Proposed {found} from {len(step)} source{'s' * (len(step) != 1)}"
        if tx.is_stored:
            actions.append(tx.id)
        return claims


def record_reading(
    tx: Transaction, recorder: ClaimRecorder, scene: Scene, result: Result, extractor: str
) -> list[Claim]:
    """Store what an extractor found in a text, and note that it has read it.

    Where a passage has claims already, a different reading of it is held for review.
    """
    assert scene.text is not None
    earlier = tx.find(Claim, "grounding.source", [scene.source])
    moved = {k: s.moved_to for k, s in tx.states(ClaimState, (c.id for c in earlier)).items()}
    passages = (moved.get(claim.id) or claim.grounding for claim in earlier)
    taken = [p for p in passages if isinstance(p, Passage) and p.text == scene.text.id]
    keyed = recorder.mentions.record(scene, result.findings.mentions)
    stored = []
    for draft in result.findings.claims:
        prepared = recorder.prepare(draft, scene, keyed)
        if not recorder.twins(prepared):
            at = prepared["grounding"]
            if any(p.start < at.end and at.start < p.end for p in taken):
                prepared["held"] = prepared["held"] or Hold.REREAD
            stored.append(recorder.store(prepared))
    if all(each.extractor != extractor for each in tx.find(Extraction, "text", [scene.text.id])):
        tx.add(Extraction, text=scene.text.id, extractor=extractor)
    return stored


def _steps(
    results: Iterable[Result], sources: dict[Id, SourceState], progress: Progress
) -> Iterator[list[Result]]:
    """The results in groups, each of one language, that make one action each."""
    step: list[Result] = []
    size = 0
    for done, result in enumerate(results, 1):
        if step and (size >= _STEP or sources[result.id].language != sources[step[0].id].language):
            yield step
            step, size = [], 0
        step.append(result)
        size += 1 + len(result.findings.mentions) + len(result.findings.claims)
        progress("Reading", done, len(sources))
    if step:
        yield step
