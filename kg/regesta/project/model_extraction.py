"""Extraction by a model, through the checks' client and the rules' own actions."""

import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

from regesta.check.extraction import SCHEMA, Part, extraction_card, parts_of, read_claims
from regesta.check.messages import Question, Reply
from regesta.check.prompts import prompt_for, version_of
from regesta.errors import InvalidError, UnavailableError
from regesta.extract.documents import Result
from regesta.model.accounts import AccountRole
from regesta.model.base import Id
from regesta.model.calendars import Calendar
from regesta.model.claims import Hold
from regesta.model.drafts import ClaimDraft, Findings
from regesta.model.endpoints import Access
from regesta.model.episodes import Episode, Task
from regesta.model.provenance import Author, Method
from regesta.model.sources import Text
from regesta.model.states import SourceState
from regesta.progress import Progress, silent
from regesta.project.checking.checkers import author_of, checkers_named
from regesta.project.extraction import ExtractionReport, record_reading
from regesta.project.recording.claims import ClaimRecorder
from regesta.project.recording.episodes import record_episode
from regesta.project.recording.scene import Scene
from regesta.project.sources import source_state
from regesta.project.subject import Subject
from regesta.project.workspace import Workspace
from regesta.store.transaction import Transaction


class ModelExtractionReport(ExtractionReport):
    """`skipped` counts the model's claims that the text does not bear out, by reason."""

    calls: int
    unanswered: int
    """Calls with no answer that could be read. The next run makes them again."""


class ModelExtracting(Subject):
    def run(
        self,
        model: str,
        sources: Sequence[Id] = (),
        *,
        again: bool = False,
        access: Access | None = None,
        progress: Progress = silent,
    ) -> ModelExtractionReport:
        """Have the endpoint of this name read the parts of texts that its model has not read.

        Never fill `access` from a request: it says where the sources' words and the keys are sent.
        """
        from regesta.check.calls import exchanges

        self._require(AccountRole.CONTRIBUTOR)
        checkers = checkers_named(self._workspace, self._account, [model], access)
        author, snapshot = author_of(checkers[model].endpoint), self._read()
        wanted = sources or snapshot.select_ids("sources", collection=None, language=None)
        states = [source_state(snapshot, source) for source in dict.fromkeys(wanted)]
        work = _Work(self._workspace, model, author, sorted(states, key=lambda s: s.key), again)
        total, actions = sum(1 for _ in work.questions()), list[Id]()
        try:
            with closing(exchanges(work.questions(), checkers, threading.Event())) as batches:
                for batch in batches:
                    with self._write("extract", machine=author) as tx:
                        tx.run = actions[0] if actions else tx.id
                        work.record(tx, batch)
                    actions.append(tx.id)
                    progress("Reading", work.calls, total)
        except UnavailableError as error:
            kept = f"{work.calls:,} of {total:,} calls were made, and what they found is kept."
            raise UnavailableError(f"{error.message} {kept} Run it again to go on.") from error
        return ModelExtractionReport(
            sources=len(work.read),
            claims=work.stored[None],
            for_review={hold: count for hold, count in work.stored.items() if hold},
            skipped=dict(work.dropped.most_common()),
            unreadable={},
            actions=tuple(actions),
            calls=work.calls,
            unanswered=work.unanswered,
        )


class _Work:
    """One run's questions, and the counts of what has come of them."""

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        author: Author,
        sources: Sequence[SourceState],
        again: bool,
    ) -> None:
        self._workspace, self._name, self._author, self._again = workspace, name, author, again
        self._sources = {source.text: source for source in sources if source.text}
        self._prompt = prompt_for(Task.EXTRACTION, workspace.folder.root)
        self.calls = self.unanswered = 0
        self.read: set[Id] = set()
        self.stored, self.dropped = Counter[Hold | None](), Counter[str]()

    def questions(self) -> Iterator[Question]:
        for version, source in self._sources.items():
            snapshot = self._workspace.store.read()
            earlier = [] if self._again else snapshot.find(Episode, "target", [version])
            read = {e.card for e in earlier if e.actor == self._author.id and not e.problem}
            text = snapshot.get(Text, version)
            for start, words in parts_of(text.content):
                card = extraction_card(text, start, words, source.language or "und")
                if card.text not in read:
                    yield Question(self._name, self._prompt, card, SCHEMA)

    def record(self, tx: Transaction, batch: list[tuple[Question, Reply]]) -> None:
        found: dict[Id, list[ClaimDraft]] = defaultdict(list)
        for question, reply in batch:
            problem: InvalidError | str | None = reply.problem
            if reply.answer is not None and not problem:
                try:
                    drafts, dropped = read_claims(reply.answer, self._part(question))
                except InvalidError as error:
                    problem = error
                else:
                    found[question.card.target] += drafts
                    self.dropped += dropped
            record_episode(tx, question, reply, problem)
            self.unanswered += problem is not None
        recorder, claims = ClaimRecorder(tx, self._workspace), []
        for version, drafts in found.items():
            source = self._sources[version].id
            scene = Scene.of(tx, source)
            # A text corrected while it was being read waits for the next run.
            if scene.text and scene.text.id == version:
                result = Result(source, Findings(claims=tuple(drafts)), {})
                claims += record_reading(tx, recorder, scene, result, self._author.name)
                self.read.add(source)
        tx.method = Method(model=self._author.name, prompt=version_of(self._prompt))
        tx.summary = f"Proposed {len(claims)} claims from {len(batch)} parts of texts"
        self.stored.update(claim.held for claim in claims)
        self.calls += len(batch)

    def _part(self, question: Question) -> Part:
        source, content = self._sources[question.card.target], question.card.content
        lexicon, calendar = self._workspace.lexicons[source.language], source.calendar
        start, words = int(str(content["offset"])), str(content["text"])
        return Part(start, words, lexicon, calendar or Calendar.GREGORIAN)
