"""An acknowledged action is on disk, and no action is half applied."""

import random
import signal
import subprocess
import sys
import time

import pytest

from benchmarks.generate import drafts, fill
from regesta import Project
from regesta.errors import UnavailableError
from regesta.resources import bundled
from regesta.store import embedded
from regesta.store.backend import Change
from regesta.store.journal import Journal
from tests.support import all_quads, say

WRITER = """
import sys
from benchmarks.generate import drafts, fill
from regesta import Project

with Project.open(sys.argv[1]) as project:
    for number, draft in enumerate(drafts(3000, seed=int(sys.argv[2]))):
        draft = draft.model_copy(update={"key": f"{sys.argv[2]}-{number}"})
        fill(project, iter([draft]), 1)
        print(draft.key, flush=True)
"""


@pytest.mark.parametrize("bulk_from", [10_000, 1], ids=["in one update", "through the bulk loader"])
def test_after_a_kill_every_acknowledged_action_is_there_and_whole(tmp_path, bulk_from):
    Project.create(tmp_path, ["es"]).close()
    script = f"from regesta.store import embedded; embedded._BULK = {bulk_from}\n{WRITER}"
    acknowledged, chance = set(), random.Random(bulk_from)
    for seed in range(2):
        command = [sys.executable, "-c", script, tmp_path, str(seed)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=bundled("shapes").parent
        ) as writer:
            acknowledged |= {writer.stdout.readline().strip() for _ in range(2)}
            time.sleep(chance.random() * 0.3)
            writer.send_signal(signal.SIGKILL)
            acknowledged |= set(writer.stdout.read().split())
    with Project.open(tmp_path) as project:
        sources = project.sources.list().items
        assert acknowledged <= {source.key for source in sources}
        assert project.graph.overview().claims == 10 * len(sources)
        assert project.workspace.store.drift() == Change()


def test_what_the_store_lost_is_replayed_from_the_journal(tmp_path):
    with Project.create(tmp_path, ["es"]) as project:
        claim = say(project, "Ana Mena firmó.", {"subject": "Ana Mena"}, verb="firmó")
        project.curation.set([claim.id])
        written = all_quads(project)
        # As after a power cut: the journal was synced, and the store's own log was not.
        entries = {f.name: f.read_bytes() for f in (tmp_path / "store" / "journal").iterdir()}
        project.workspace.store.backend.oxigraph.clear()
    for name, content in entries.items():
        (tmp_path / "store" / "journal" / name).write_bytes(content)
    (tmp_path / "store" / "journal" / ".00000009.add.0.partial").write_text("<torn")
    with Project.open(tmp_path) as project:
        assert all_quads(project) == written


def test_a_write_that_cannot_reach_the_disk_is_refused_and_leaves_nothing(project, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    before = all_quads(project)
    with monkeypatch.context() as patch:
        patch.setattr("regesta.files.os.fsync", full)
        with pytest.raises(UnavailableError, match=r"Nothing was saved.*No space"):
            fill(project, drafts(100), 10)
    assert all_quads(project) == before
    assert len(Journal(project.path / "store" / "journal")) == 0
    fill(project, drafts(100), 10)
    assert project.graph.overview().claims == 100


def test_the_bulk_loader_stores_the_same_as_an_update(project, monkeypatch):
    monkeypatch.setattr(embedded, "_BULK", 1)
    awkward = 'a "b" \\u0022 \\ \n\t\x00 𐆖 }'
    claim = say(project, awkward, {"subject": "Ana Mena"}, verb="firmó", grounds=awkward)
    assert claim.grounds == claim.quote == awkward
    project.history.undo(claim.action)
    assert project.workspace.store.drift() == Change()


def test_a_reader_sees_nothing_of_a_change_that_loads_in_pieces(project, monkeypatch):
    backend, seen = project.workspace.store.backend, []
    load = backend._load

    def watched(entry):
        load(entry)
        seen.append(all_quads(project))

    fill(project, drafts(100), 10)
    before = all_quads(project)
    monkeypatch.setattr(embedded, "_LOAD_BYTES", 500_000)
    monkeypatch.setattr(backend, "_load", watched)
    fill(project, (d.model_copy(update={"key": f"2-{d.key}"}) for d in drafts(100, seed=2)), 10)
    assert seen == [before]
    assert project.graph.overview().claims == 200
