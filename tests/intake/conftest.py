import pytest

from tests.intake.registers import Archive


@pytest.fixture
def archive(tmp_path, project, cli):
    return Archive(tmp_path / "archive", project, cli)
