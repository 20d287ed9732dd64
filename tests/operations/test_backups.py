"""`backup` and `restore`."""

import threading
import zipfile

from regesta import Project
from regesta.store.backend import Change
from tests.support import all_quads, say


def signs(project, number=0):
    return say(project, f"Ana Mena firmó el acta {number}.", {"subject": "Ana Mena"}, verb="firmó")


def test_a_backup_restores_to_the_same_project(cli, project, tmp_path):
    (tmp_path / "acta.txt").write_text("Texto original.", encoding="utf-8")
    project.imports.add([tmp_path / "acta.txt"])
    (project.path / "lexicons").mkdir()
    (project.path / "lexicons" / "la.toml").write_text('[language]\nname = "Latina"\n')
    project.curation.set([signs(project).id])
    token = project.accounts.create("Ayudante").token

    assert cli("backup", "-o", tmp_path / "b.zip", "-p", project.path).code == 0
    assert cli("restore", tmp_path / "b.zip", "-p", tmp_path / "again").code == 0
    entry = cli("entry", "Ana Mena", "-p", project.path).out
    assert cli("entry", "Ana Mena", "-p", tmp_path / "again").out == entry
    with Project.open(tmp_path / "again", token=token) as again:
        assert again.account.name == "Ayudante"
        assert all_quads(again) == all_quads(project)
    [original] = (tmp_path / "again" / "originals").iterdir()
    assert original.read_text(encoding="utf-8") == "Texto original."
    assert (tmp_path / "again" / "lexicons" / "la.toml").exists()


def test_a_backup_taken_among_writes_is_of_one_moment(project, tmp_path):
    signs(project)
    writer = threading.Thread(target=lambda: [signs(project, n) for n in range(1, 8)])
    writer.start()
    taken = [project.backups.write(tmp_path / f"{n}.zip") for n in range(2)]
    writer.join()
    for backup in taken:
        with Project.restore(backup.path, backup.path.with_suffix("")) as restored:
            assert restored.history.list().items[-1].id == backup.revision
            assert restored.workspace.store.drift() == Change()


def test_a_restore_never_overwrites_and_a_bad_backup_leaves_nothing(cli, project, tmp_path):
    signs(project)
    good = project.backups.write(tmp_path / "b.zip").path
    assert "is not empty" in cli("restore", good, "-p", project.path).err

    content = good.read_bytes()
    (tmp_path / "cut.zip").write_bytes(content[: len(content) // 2])
    (tmp_path / "flipped.zip").write_bytes(content.replace(b"languages", b"languagez"))
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as other:
        other.writestr("regesta.toml", "")
    for name in ("cut.zip", "flipped.zip", "other.zip", "missing.zip"):
        refused = cli("restore", tmp_path / name, "-p", tmp_path / "new")
        assert (refused.code, name in refused.err) == (1, True)
        assert not (tmp_path / "new").exists()
