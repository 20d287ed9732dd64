"""The example queries that ship with Regesta. Each file's first line is its question."""

from functools import cache

from regesta.model.base import Value
from regesta.resources import bundled


class Example(Value):
    name: str
    question: str
    query: str


@cache
def examples() -> dict[str, Example]:
    files = sorted((bundled("examples") / "queries").glob("*.rq"))
    texts = {file.stem: file.read_text(encoding="utf-8") for file in files}
    return {
        name: Example(name=name, question=text.partition("\n")[0].lstrip("# "), query=text)
        for name, text in texts.items()
    }
