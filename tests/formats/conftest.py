"""Everyone named in these tests is invented, except in the files read through `shared`."""

from types import SimpleNamespace

import pytest

from regesta.intake.gather import gather
from regesta.intake.options import Options
from regesta.lexicon import default_lexicons
from regesta.model.settings import Limits
from regesta.model.vocabulary import default_vocabulary


@pytest.fixture
def write(tmp_path):
    """Writes a file into the folder `in`, and gives its path."""

    def write(name, content):
        file = tmp_path / "in" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return write


@pytest.fixture
def read():
    """Reads files as an import would, and stores nothing."""

    def read(*paths, language="es", limits=None, **options):
        intake = gather(
            paths,
            Options(language=language, **options),
            lexicons=default_lexicons(),
            vocabulary=default_vocabulary(),
            limits=limits or Limits(),
            languages=[language],
        )
        source = intake.sources[0]
        text = source.transcript
        return SimpleNamespace(
            sources=intake.sources,
            source=source,
            text=text and text.content,
            pages=text and [(p.label, text.content[p.start : p.end]) for p in text.pages],
            claims=[
                (
                    claim.kind,
                    *(f"{p.role}={p.text}" for p in claim.participants),
                    *filter(None, [claim.term, claim.date and claim.date.edtf, claim.text]),
                )
                for each in intake.sources
                for claim in each.claims
            ],
            taken=intake.report.taken,
            left_out=intake.report.left_out,
        )

    return read
