"""Identity candidates: how often they are right, and what they cost.

    python -m benchmarks.candidates [sandall] [cost]

The cost is measured on half as many names as the other benchmarks have claims.
"""

import random
import resource
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path

from lxml import etree

from benchmarks import measure
from benchmarks.generate import fill
from regesta import Project
from regesta.evidence.names import sex_of, without_titles
from regesta.lexicon import default_lexicons
from regesta.lexicon.sections.names import Names
from regesta.model.drafts import MentionDraft, SourceDraft
from regesta.model.identity import Span
from regesta.model.sources import SourceDetails, Transcript

SANDALL = "corpora/tei-sandall-lincolnshires/sandall.xml"
_FIRST = 5


@dataclass
class Score:
    people: int = 0
    """Those whom the edition names in two or more chapters."""
    appearances: int = 0
    """One for each of them in each of their chapters."""
    joined: int = 0
    """Appearances that the rules joined to the same person in another chapter."""
    offered: int = 0
    """The others that have the same person in another chapter among their first candidates."""
    joins_within: int = 0
    wrong_within: int = 0
    joins_across: int = 0
    wrong_across: int = 0


def chapters(file: Path) -> Iterator[tuple[SourceDraft, list[str]]]:
    """Each chapter as a source that holds only its tagged names, and the key hidden from each."""
    english = default_lexicons()["en"]
    tree = etree.parse(file, etree.XMLParser(resolve_entities=False))
    etree.strip_elements(tree, "{*}expan", "{*}corr", "{*}reg", "{*}addName", with_tail=False)
    for chapter in tree.iterfind(".//{*}div1[@type='chapter']"):
        tagged = chapter.findall(".//{*}persName[@key]")
        forms = [" ".join("".join(name.itertext()).split()) for name in tagged]
        starts = accumulate((len(form) + 1 for form in forms), initial=0)
        mentions = tuple(
            MentionDraft(
                key=str(start),
                name=without_titles(form, english),
                type="person",
                sex=sex_of(form, english),
                spans=(Span(start=start, end=start + len(form), form=form),),
            )
            for form, start in zip(forms, starts, strict=False)
        )
        if mentions:
            draft = SourceDraft(
                key=chapter.get("n"),
                details=SourceDetails(language="en"),
                transcript=Transcript(content="\n".join(forms)),
                mentions=mentions,
            )
            yield draft, [" ".join(name.get("key").split()) for name in tagged]


def score_sandall(file: Path, folder: Path) -> Score:
    book, score = list(chapters(file)), Score()
    entities_of = defaultdict(lambda: defaultdict(set))  # by key, then by chapter
    first_key: dict[str, str] = {}
    with Project.create(folder, ["en"]) as project:
        fill(project, (draft for draft, _ in book), len(book))
        for draft, keys in book:
            key_at = {m.spans[0].start: key for m, key in zip(draft.mentions, keys, strict=True)}
            for mention in project.sources.mentions(project.sources.find(draft.key).id).items:
                own = [key_at[span.start] for span in mention.spans]
                fullest = next(key_at[s.start] for s in mention.spans if mention.name in s.form)
                score.joins_within += len(own) - 1
                score.wrong_within += sum(key != fullest for key in own)
                score.joins_across += mention.entity in first_key
                score.wrong_across += first_key.setdefault(mention.entity, fullest) != fullest
                for key in own:
                    entities_of[key][draft.key].add(mention.entity)
        for by_chapter in (each for each in entities_of.values() if len(each) > 1):
            score.people += 1
            for chapter, here in by_chapter.items():
                elsewhere = set().union(*(e for c, e in by_chapter.items() if c != chapter))
                found = project.candidates.list(entity=min(here), limit=_FIRST).items
                score.appearances += 1
                if here & elsewhere:
                    score.joined += 1
                else:
                    score.offered += any(candidate.id in elsewhere for candidate in found)
    return score


def registers(count: int) -> Iterator[SourceDraft]:
    """Rows of invented names. As in real registers, a few given names and surnames are common."""
    chance = random.Random(1)
    given = [name for name in default_lexicons()["es"][Names].given_names if " " not in name]
    syllables = [consonant + vowel for consonant in "bcdglmnprstv" for vowel in "aeio"]
    surnames = ["".join(chance.choices(syllables, k=3)).title() for _ in range(3000)]
    weights = list(accumulate(1 / (rank + 5) for rank in range(len(surnames))))

    def name() -> str:
        first = chance.choices(given, cum_weights=weights[: len(given)], k=chance.choice([1, 1, 2]))
        last = chance.choices(surnames, cum_weights=weights, k=chance.choice([1, 2]))
        return " ".join(first + last)

    for number in range(count // 100):
        rows = [f"row {row}" for row in range(100)]
        mentions = (MentionDraft(key=row, name=name(), type="person", scope=row) for row in rows)
        details = SourceDetails(language="es")
        yield SourceDraft(key=f"register {number}", details=details, mentions=tuple(mentions))


def _make(folder: Path, count: int) -> None:
    with Project.create(folder, ["es"]) as project:
        fill(project, registers(count), 50)
        project.workspace.store.backend.oxigraph.optimize()


def _costs(folder: Path) -> tuple[float, float, float, int, float]:
    """From a project with no index: all its pairs, then one entity's, then a search."""
    with Project.open(folder) as project:
        everything = measure.timed(lambda: project.candidates.list(limit=20))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        source = project.sources.find("register 0").id
        sample = project.sources.mentions(source).items
        one = measure.timed(
            lambda: [project.candidates.list(entity=m.entity, limit=5) for m in sample]
        )
        search = measure.timed(lambda: [project.search.find(m.name, limit=5) for m in sample], 3)
        return everything, one / 100, search / 100, project.candidates.list(limit=0).total, peak


def _apart(function, *arguments):
    """In a process of its own, so that its memory and its caches are its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _run(wanted: Sequence[str], folder: Path) -> None:
    if "sandall" in wanted:
        s = score_sandall(measure.SHARED / SANDALL, folder / "sandall")
        print(f"{s.people} people appear {s.appearances} times in two or more chapters")
        found = (s.joined + s.offered) / s.appearances
        print(f"joined {s.joined}, in the first {_FIRST}: {s.offered}: {found:.1%} (aim 90%)")
        print(f"joins within a chapter: {s.joins_within}, of which wrong: {s.wrong_within}")
        print(f"joins across chapters: {s.joins_across}, of which wrong: {s.wrong_across}")
        wrong = (s.wrong_within + s.wrong_across) / (s.joins_within + s.joins_across)
        measure.figure("wrong joins", 100 * wrong, 1, "%")
    if "cost" in wanted:
        size = measure.sizes()[0] // 2
        for count in (size, 10 * size):
            _apart(_make, folder / str(count), count)
        small, large = (_apart(_costs, folder / str(count)) for count in (size, 10 * size))
        print(f"{small[3]:,} pairs among {size:,} names, {large[3]:,} among {10 * size:,}")
        measure.ratio("all candidates, ten times the names", large[0], small[0], 15)
        measure.figure("peak memory", large[4], 2, " GB")
        measure.ratio("one entity's candidates", large[1], small[1], 5)
        measure.ratio("a search", large[2], small[2], 3)


def main(wanted: Sequence[str] = ()) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _run(wanted or ["sandall", "cost"], Path(scratch))


if __name__ == "__main__":
    main(sys.argv[1:])
