"""Loading waves of research, and what people then do with them."""

from collections import Counter
from collections.abc import Sequence

from regesta.errors import ConflictError, NotFoundError
from regesta.model import ids
from regesta.model.accounts import AccountRole
from regesta.model.claims import Claim
from regesta.model.drafts import ClaimDraft
from regesta.model.labels import Curation
from regesta.model.provenance import Actor, Author
from regesta.model.sources import Text
from regesta.model.states import Status
from regesta.model.verdicts import Ignored, Outcome
from regesta.model.views import Listing, Receipt
from regesta.model.waves import ItemView, Wave, WaveItem, WaveReport, WaveView
from regesta.project.claims import record_correction
from regesta.project.languages import require_known
from regesta.project.subject import Subject, listing, receipt
from regesta.project.verdicts import take_correction
from regesta.store.chains import heir
from regesta.store.derive.waves import latest_wave
from regesta.store.snapshot import Snapshot
from regesta.store.transaction import Transaction
from regesta.store.verdicts import verdict_views
from regesta.store.views import claim_views

LATEST = "latest"


class WaveReceipt(Receipt):
    wave: WaveReport
    notes: tuple[str, ...] = ()
    """What was left as it was, and why."""


class Waves(Subject):
    """Wherever a wave is asked for, its id, its name or `latest` will do."""

    def list(self, *, offset: int = 0, limit: int | None = None) -> Listing[WaveView]:
        """Oldest first, by their own dates."""
        snapshot = self._read()
        waves = sorted(snapshot.all(Wave), key=lambda wave: wave.order)
        return listing(waves, lambda page: [_view(snapshot, w) for w in page], offset, limit)

    def get(self, wave: str = LATEST) -> WaveReport:
        """A wave's claims as they now stand, and what its verifier changed."""
        snapshot = self._read()
        record = _named(snapshot, wave)
        items = _item_views(snapshot, snapshot.find(WaveItem, "wave", [record.id]))
        given = [each.verdict.imported for each in items if each.verdict]
        return WaveReport(
            **dict(_view(snapshot, record)),
            entries=len({(each.lane, each.entry) for each in items}),
            grades=Counter(each.grade for each in given if each and each.grade),
            items=tuple(items),
            changed=tuple(i for i in items if i.verdict and i.verdict.outcome != Outcome.CONFIRM),
        )

    def scales(self) -> dict[str, dict[str, Outcome]]:
        """The words in which a verifier may answer, with their outcomes."""
        from regesta.intake.scales import load_scales

        return load_scales(self._workspace.folder.root)

    def load(self, content: str) -> WaveReceipt:
        """Load a wave from its JSON, as one action. Loading it again changes nothing."""
        from regesta.intake.waves import read_wave
        from regesta.project.recording.waves import WaveRecorder, named_in_file

        self._require(AccountRole.CONTRIBUTOR)
        workspace, settings = self._workspace, self._workspace.settings
        wave, items = read_wave(content, self.scales(), settings.languages, settings.limits)
        languages = sorted({item.language for item in items})
        require_known(languages, workspace.folder.root)
        digest, notes = ids.digest(wave.model_dump_json(exclude_defaults=True)), []
        with self._write("wave.load", machine=named_in_file(wave.author.name)) as tx:
            if loaded := tx.find(Wave, "digest", [digest]):
                record, tx.summary = loaded[0], f"The wave {wave.name} is loaded already"
            else:
                record = tx.add(Wave, name=wave.name, date=wave.date, digest=digest, note=wave.note)
                recorder = WaveRecorder(tx, workspace, wave, record.id)
                for item in items:
                    recorder.record(item)
                new = sum(isinstance(each, Claim) for each in tx.added.values())
                tx.summary = f"Loaded the wave {wave.name}: {_counted(new, 'new claim')}"
                notes = recorder.notes
        workspace.declare(languages)
        return self._receipt(tx, record, notes)

    def take(self, wave: str = LATEST) -> WaveReceipt:
        """Take every correction of a wave that is still waiting, in one action."""
        with self._decide("wave.take") as tx:
            record = _named(tx, wave)
            items = _item_views(tx, tx.find(WaveItem, "wave", [record.id]))
            waiting = dict.fromkeys(i.verdict.id for i in items if i.verdict and i.waiting)
            if not waiting:
                raise ConflictError(f"No correction of the wave {record.name} is waiting.")
            for verdict in waiting:
                take_correction(tx, self._workspace, self._account, verdict)
            tx.summary = f"Took {_counted(len(waiting), 'correction')} of the wave {record.name}"
        return self._receipt(tx, record)

    def anchor(self, wave: str = LATEST) -> WaveReceipt:
        """Give each claim whose quote is now in a snapshot a successor that cites those words.

        A verdict binds to one claim, so each successor waits for a check of its own.
        """
        snapshot = self._read()
        record = _named(snapshot, wave)
        actor = snapshot.get(Actor, record.actor)
        author = Author(name=actor.name, kind=actor.kind, origin=record.origin)
        with self._write("wave.anchor", machine=author) as tx:
            items = tx.find(WaveItem, "wave", [record.id])
            pairs = zip(items, _item_views(tx, items), strict=True)
            loose = {
                v.claim: (i, v) for i, v in pairs if v.status is Status.CURRENT and v.unanchored
            }
            outcomes = [(item, self._anchor_one(tx, item, view)) for item, view in loose.values()]
            notes = [f"lane {i.lane!r}, entry {i.entry!r}: {why}" for i, why in outcomes if why]
            done = _counted(len(outcomes) - len(notes), "claim")
            tx.summary = f"Anchored {done} of the wave {record.name}"
        return self._receipt(tx, record, notes)

    def _anchor_one(self, tx: Transaction, item: WaveItem, view: ItemView) -> str | None:
        """Anchor a claim, or say why not."""
        from regesta.project.recording.waves import quote_in

        (claim,) = claim_views(tx, [view.claim])
        text = claim.source.text if claim.source else None
        if text is None:
            return f"there is no snapshot of {view.url}"
        if not (quote := quote_in(tx.get(Text, text), item.quote or view.text)):
            return "its quote is not in the snapshot" if item.quote else "it gives no quote"
        if claim.actor != tx.author.id or claim.curation is Curation.CURATED:
            return f"{claim.id} is someone else's, or curated, so a person must correct it"
        if view.verdict and view.verdict.outcome != Outcome.CONFIRM and not view.verdict.ignored:
            return "its verifier did not confirm it, and a successor would not show that"
        record_correction(tx, self._workspace, self._account, claim.id, ClaimDraft(grounding=quote))
        return None

    def _receipt(self, tx: Transaction, wave: Wave, notes: Sequence[str] = ()) -> WaveReceipt:
        return WaveReceipt(**dict(receipt(tx)), wave=self.get(wave.id), notes=tuple(notes))


def _named(snapshot: Snapshot, wave: str) -> Wave:
    key = latest_wave(snapshot) if wave == LATEST else wave
    found = [each for each in snapshot.all(Wave) if key in (each.id, each.name)]
    if not found:
        raise NotFoundError(f"There is no wave {wave!r}." if key else "No wave has been loaded.")
    return found[-1]


def _view(snapshot: Snapshot, wave: Wave) -> WaveView:
    own = {field: getattr(wave, field) for field in ("id", "action", "name", "date", "note")}
    author = snapshot.get(Actor, wave.actor).name
    return WaveView(**own, author=author, latest=wave.id == latest_wave(snapshot))


def _item_views(snapshot: Snapshot, items: Sequence[WaveItem]) -> Sequence[ItemView]:
    given = {each.id: each for each in claim_views(snapshot, (item.claim for item in items))}
    heirs = {key: heir(snapshot, key) for key, each in given.items() if each.superseded_by}
    now = given | {each.id: each for each in claim_views(snapshot, heirs.values())}
    verdicts = {v.id: v for v in verdict_views(snapshot, filter(None, (i.verdict for i in items)))}

    def view(item: WaveItem) -> ItemView:
        first, claim = given[item.claim], now[heirs.get(item.claim, item.claim)]
        verdict = verdicts.get(item.verdict or "")
        stands = verdict and verdict.ignored not in (Ignored.REPLACED, Ignored.SET_ASIDE)
        corrects = verdict and stands and verdict.outcome is Outcome.CORRECT
        return ItemView(
            lane=item.lane,
            entry=item.entry,
            url=getattr(first.grounding, "url", None) or (first.source and first.source.url),
            text=first.text or first.gist,
            claim=claim.id,
            status=claim.status,
            verified=claim.verified,
            unanchored=claim.unanchored,
            verdict=verdict,
            waiting=bool(corrects and first.status is Status.CURRENT),
            note=item.note,
        )

    return [view(item) for item in items]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
