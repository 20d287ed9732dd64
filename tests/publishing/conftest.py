"""One small archive of invented people, published once for all the tests that only read it."""

import io
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from PIL import Image

from regesta import ClaimDraft, Project, SourceDetails
from regesta.model.access import Access
from regesta.model.publication import Imprint
from regesta.model.readings import PageDraft
from regesta.model.verdicts import VerdictDraft
from regesta_api.relay.server import relaying
from tests.publishing.outputs import ARCHIVE, DEED, HOSTILE
from tests.support import add_source, draft, say, who


def _claim(project, source, quote, roles, **fields):
    return project.claims.create(ClaimDraft(**draft(source, quote, roles=roles, **fields))).claim


def _as(project, name, kind):
    return project.acting_as(project.accounts.create(name, kind=kind, role="curator").token)


def _imaged(project, folder):
    lines = [
        {"text": "In the year of the flood", "region": {"x": 5, "y": 5, "width": 90, "height": 10}},
        {"text": "Maud Ferrier died.", "region": {"x": 5, "y": 30, "width": 80, "height": 12}},
    ]
    pages = [PageDraft(label="f. 3v", lines=lines)]
    source = project.readings.transcribe(pages, SourceDetails(title="Burials")).source.id
    image = io.BytesIO()
    Image.new("RGB", (100, 60), "tan").save(image, "TIFF")
    (folder / "page.tif").write_bytes(image.getvalue())
    project.readings.attach_image(source, 1, folder / "page.tif")
    return _claim(project, source, "Maud Ferrier died.", {"deceased": "Maud Ferrier"}, kind="death")


def _held_back(project):
    """Each of these has words of its own, which tests/publishing/outputs.py lists as SECRETS."""
    sale = {"seller": "Abel Thackray", "buyer": "Orsolya Vexley", "goods": "a zither"}
    hidden = say(project, "Abel Thackray sold a zither to Orsolya Vexley.", sale, kind="sale")
    project.privacy.set(who(hidden, "buyer"), Access.RESTRICTED, note="Asked by her grandniece")
    sale = {"seller": "Abel Thackray", "buyer": "Quillon Marsk", "goods": "a harpoon"}
    details = {
        "title": "Sealed papers",
        "reference": "Vault Xanadu, 9",
        "publisher": "Notary Yelland",
    }
    text = "Abel Thackray sold a harpoon to Quillon Marsk."
    sealed = say(project, text, sale, kind="sale", details=details)
    project.privacy.set(sealed.source_id, Access.RESTRICTED)
    year = str(datetime.now(UTC).year - 30)
    text = f"Jessamy Pellow was born in {year}."
    say(project, text, {"newborn": "Jessamy Pellow"}, kind="birth", date=year)


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    with Project.create(folder / "project", ["en"], title="Papers of Wrayford") as project:
        details = {"title": "Deed of sale", "reference": f"{ARCHIVE}, Deeds 4", "date": "1790"}
        deed = add_source(project, DEED, **details)
        roles = {"seller": "Abel Thackray", "buyer": "Inés Ferrándiz", "goods": "a mill"}
        quote = "Abel Thackray sold a mill to Inés Ferrándiz in 1790"
        sale = _claim(project, deed, quote, roles, kind="sale", date="1790")
        quote = "Abel Thackray died in 1801"
        death = _claim(
            project, deed, quote, {"deceased": "Abel Thackray"}, kind="death", date="1801"
        )
        quote = "Inés Ferrándiz was born in 1750"
        refuted = _claim(
            project, deed, quote, {"newborn": "Inés Ferrándiz"}, kind="birth", date="1750"
        )
        project.curation.set([refuted.id], "rejected")
        project.curation.set([death.id])

        details = {"title": HOSTILE, "url": "javascript:alert(1)"}
        text = f"{HOSTILE} died."
        hostile = say(project, text, {"deceased": HOSTILE}, kind="death", details=details)
        details = {"title": "Letter", "reference": f"{ARCHIVE}, Letters 2"}
        roles = {"newborn": "A. Thackwray"}
        twin = say(
            project,
            "A. Thackwray was born in 1740.",
            roles,
            kind="birth",
            date="1740",
            details=details,
        )
        abel, former = who(sale, "seller"), who(twin, "newborn")
        project.entities.merge(former, abel)
        burial = _imaged(project, folder)
        _held_back(project)

        person, model = _as(project, "Rhoda Finch", "person"), _as(project, "reader-7b", "agent")
        person.verdicts.give(
            VerdictDraft(target=sale.id, outcome="confirm", reasons="Seen in the deed")
        )
        doubt = {
            "outcome": "correct",
            "reasons": "The last digit is a 7",
            "correction": {"date": "1807"},
        }
        model.verdicts.give(VerdictDraft(target=death.id, **doubt))
        model.verdicts.give(
            VerdictDraft(target=abel, outcome="confirm", reasons="One man throughout")
        )
        person.verdicts.give(VerdictDraft(target=hostile.id, outcome="confirm", reasons=HOSTILE))

        site, book, release = folder / "site", folder / "book.docx", folder / "release"
        project.publications.site(site)
        project.publications.book(book, genres=["biography", "regest"])
        imprint = Imprint(
            creators=["Finch, Rhoda", HOSTILE], publisher="Wrayford Press", licence="CC0-1.0"
        )
        project.publications.release(release, imprint=imprint)
        with relaying(project):
            yield SimpleNamespace(
                project=project,
                site=site,
                book=book,
                release=release,
                deed=deed,
                sale=sale,
                death=death,
                refuted=refuted,
                burial=burial,
                hostile=hostile,
                abel=abel,
                former=former,
            )
