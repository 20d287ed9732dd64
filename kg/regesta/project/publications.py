"""The site, the book and releases. Each is made from the public copy, and from nothing else."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from urllib.parse import urlsplit

from regesta.errors import ConflictError, InvalidError, Problem, UnavailableError
from regesta.interpreter import collector_paused
from regesta.lexicon.sections.edition import Labels
from regesta.model.access import Selection
from regesta.model.accounts import AccountRole
from regesta.model.base import Id
from regesta.model.entries import Genre, Only
from regesta.model.publication import (
    Counts,
    Imprint,
    Manifest,
    Published,
    PublishedBook,
    PublishedRelease,
)
from regesta.progress import Progress, silent
from regesta.project.privacy import Privacy
from regesta.project.subject import Subject
from regesta.project.workspace import Workspace

if TYPE_CHECKING:
    from regesta.project.publishing.edition import WholeEdition
    from regesta.publish.edition import Front

_RELEASING = threading.Lock()


class _Public(NamedTuple):
    workspace: Workspace
    edition: "WholeEdition"
    revision: Id | None
    counts: Counts
    held_back: int

    def manifest(self, kind: Literal["site", "release"], version: str | None = None) -> Manifest:
        only = self.edition.front.only
        return Manifest(
            kind=kind, revision=self.revision, only=only, counts=self.counts, version=version
        )

    def report(self, path: Path) -> dict[str, Any]:
        return {**dict(self.counts), "path": path, "held_back": self.held_back}


class Publications(Subject):
    """`language` is that of the headings and labels. Each sentence stays in its source's."""

    def site(
        self,
        path: Path,
        *,
        only: Only | None = None,
        language: str | None = None,
        title: str | None = None,
        progress: Progress = silent,
    ) -> Published:
        """Write the static site, in a new folder or in place of an earlier site."""
        from regesta.project.publishing import outputs
        from regesta.publish.folders import staged

        path, front = self._outside(path), self._front(only, language, title)
        with (
            staged(path, over="site") as folder,
            self._public(front, progress, for_site=True) as public,
        ):
            outputs.site(
                public.workspace, public.edition, public.manifest("site"), folder, progress
            )
        return Published(**public.report(path))

    def book(
        self,
        path: Path,
        names: Sequence[str] = (),
        *,
        genres: Sequence[Genre] = (),
        only: Only | None = None,
        language: str | None = None,
        title: str | None = None,
        quotes: bool = True,
        progress: Progress = silent,
    ) -> PublishedBook:
        """Write a Word document of the entities and sources named, and of all of some genres.

        With neither, it has every biography.
        """
        from regesta.project.publishing import outputs

        path, front = self._outside(path), self._front(only, language, title)
        if path.suffix.lower() != ".docx" or path.is_dir():
            raise InvalidError(
                f"A book is a Word file. Give a name that ends in .docx, not {path}."
            )
        if Genre.INDEX in genres:
            raise InvalidError("Every book has an index. Choose biography, gazetteer or regest.")
        named = {Privacy(self._workspace, self._account).find(name): name for name in names}
        with self._public(front, progress) as public:
            edition = public.edition
            if absent := sorted(named.keys() - edition.entities.keys() - edition.sources.keys()):
                why = "held back or rejected" + (f", or in no {only} claim" if only else "")
                problems = (Problem(named[key], why) for key in absent)
                raise ConflictError("Some of these entries cannot be published.", problems)
            whole = [*map(Genre, genres)] or ([] if named else [Genre.BIOGRAPHY])
            chosen = [*named, *outputs.of_genres(edition, whole)]
            entries, notes = outputs.book(edition, chosen, path, quotes=quotes, progress=progress)
        return PublishedBook(**public.report(path), entries=entries, notes=notes)

    def release(
        self,
        path: Path | None = None,
        *,
        version: str | None = None,
        imprint: Imprint | None = None,
        title: str | None = None,
        doi: str | None = None,
        since: str | None = None,
        only: Only | None = None,
        language: str | None = None,
        progress: Progress = silent,
    ) -> PublishedRelease:
        """Freeze the public data in a new folder, by default `releases/VERSION` in the project.

        What `imprint` gives is used in place of the settings. `since` is the version with which
        the entries are compared, by default the latest.
        """
        from regesta.project.publishing import outputs
        from regesta.publish.folders import staged
        from regesta.publish.release.changes import Register
        from regesta.publish.release.details import details

        self._require_person()
        self._require(AccountRole.CURATOR)
        settings, home = self._workspace.settings, self._workspace.folder
        given = {key: value for key, value in imprint or () if value}
        imprint, today = settings.imprint.model_copy(update=given), datetime.now(UTC).date()
        title = (title or "").strip() or settings.title
        front, register = self._front(only, language, title), Register(home.private / "releases")
        with _RELEASING:
            issues = {issue.version: issue for issue in register.issues()}
            version = version or next(
                v for n in count(len(issues) + 1) if (v := str(n)) not in issues
            )
            about = details(title, imprint, version, doi, home.root, today)
            if version in issues:
                raise ConflictError(f"Version {version} has been released. Give a new --version.")
            if since and since not in issues:
                known = ", ".join(issues) or "none yet"
                raise InvalidError(f"There is no release {since!r}. The releases are: {known}.")
            earlier = issues.get(since or next(reversed(issues), ""))
            path = self._outside(path or home.root / "releases" / version)
            with staged(path) as folder, self._public(front, progress) as public:
                manifest = public.manifest("release", version)
                issue, changes = outputs.release(
                    public.workspace, public.edition, manifest, about, earlier, folder, progress
                )
            try:
                register.add(issue)
            except OSError as error:
                message = f"{path} is whole, but the project could not note the release: {error}"
                raise UnavailableError(message) from error
        warnings = tuple(_warnings(settings.base_iri, about.doi))
        return PublishedRelease(
            **public.report(path), version=version, changes=changes, warnings=warnings
        )

    @contextmanager
    def _public(
        self, front: "Front", progress: Progress, *, for_site: bool = False
    ) -> Iterator[_Public]:
        from regesta.extract.workers import cores
        from regesta.project.publishing import aside
        from regesta.project.publishing.edition import WholeEdition
        from regesta.project.selections import held_back, selected

        progress("Reading the public copy", 0, None)
        revision, held = self._read().revision(), len(held_back(self._workspace).held)
        with ExitStack() as stack:
            selection = Selection(public=True, only=front.only)
            view = stack.enter_context(selected(self._workspace, selection))
            seen, second = view.graph.overview(), None
            counts = Counts(sources=seen.sources, entities=seen.entities, claims=seen.claims)
            if for_site and counts.claims >= aside.WORTHWHILE and cores() > 1:
                second = stack.enter_context(closing(aside.Aside(view.path)))
            stack.enter_context(collector_paused())
            edition = WholeEdition(view.workspace, front, second)
            yield _Public(view.workspace, edition, revision, counts, held)

    def _front(self, only: Only | None, language: str | None, title: str | None) -> "Front":
        from regesta.publish.edition import Front

        settings, lexicons = self._workspace.settings, self._workspace.lexicons
        wanted = [language] if language else settings.languages
        code = next((each for each in wanted if Labels in lexicons[each]), None)
        if code is None:
            offered = ", ".join(each for each in lexicons.codes if Labels in lexicons[each])
            raise InvalidError(
                f"No lexicon has the headings of an edition in {', '.join(wanted)}. "
                f"Give --language with one of {offered}, or add an [edition] table to a lexicon."
            )
        labels = lexicons[code][Labels]
        title = (title or "").strip() or settings.title or labels.untitled
        return Front(title, code, labels, settings.imprint, Only(only) if only else None)

    def _outside(self, path: Path) -> Path:
        path, folder = Path(path).resolve(), self._workspace.folder
        own = (folder.settings, folder.store, folder.private, folder.originals, folder.derived)
        if any(map(path.is_relative_to, own)):
            raise InvalidError(f"{path} is part of the project itself. Choose another place.")
        return path


def _warnings(base_iri: str, doi: str | None) -> Iterator[str]:
    if (urlsplit(base_iri).hostname or "").endswith(".invalid"):
        yield (
            f"Its IRIs start with {base_iri}, which is no public address. "
            "If they are to resolve, run `regesta rebase` and release again before you deposit."
        )
    if doi is None:
        yield "In datacite.xml the DOI is still to be assigned. --doi gives one that is reserved."
