import json
import re
from pathlib import Path

import pytest


@pytest.fixture
def wave():
    """The manual's own example, to change at will."""
    page = (Path(__file__).resolve().parents[2] / "docs" / "waves.md").read_text()
    return json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])


@pytest.fixture
def load(project, cli, tmp_path):
    """Loads a wave, or a file's text, with the command."""

    def command(wave, *options):
        file = tmp_path / "wave.json"
        file.write_text(wave if isinstance(wave, str) else json.dumps(wave))
        return cli("wave", "load", file, "-p", project.path, *options)

    return command
