"""What a release must say of itself, checked before any work is done."""

import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from regesta.errors import InvalidError, Problem
from regesta.model.publication import Imprint
from regesta.publish.creators import Creator

_VERSION = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")
_DOI = re.compile(r"(?:https?://(?:dx\.)?doi\.org/|doi:)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_CC, _ODC = "https://creativecommons.org/", "https://opendatacommons.org/licenses/"


@dataclass(frozen=True)
class Licence:
    name: str
    spdx: str | None = None
    url: str | None = None
    terms: str | None = None
    """The whole text, where they are the project's own."""


def _creative_commons(code: str, conditions: str) -> Licence:
    name = f"Creative Commons {conditions} 4.0 International"
    return Licence(name, f"CC-{code}-4.0", f"{_CC}licenses/{code.lower()}/4.0/legalcode")


LICENCES = (
    Licence(
        "Creative Commons Zero v1.0 Universal", "CC0-1.0", f"{_CC}publicdomain/zero/1.0/legalcode"
    ),
    _creative_commons("BY", "Attribution"),
    _creative_commons("BY-SA", "Attribution Share Alike"),
    _creative_commons("BY-NC", "Attribution Non Commercial"),
    _creative_commons("BY-NC-SA", "Attribution Non Commercial Share Alike"),
    _creative_commons("BY-ND", "Attribution No Derivatives"),
    _creative_commons("BY-NC-ND", "Attribution Non Commercial No Derivatives"),
    Licence("Open Data Commons Attribution License v1.0", "ODC-By-1.0", f"{_ODC}by/1-0/"),
    Licence("Open Data Commons Open Database License v1.0", "ODbL-1.0", f"{_ODC}odbl/1-0/"),
)


@dataclass(frozen=True)
class Details:
    title: str
    creators: tuple[Creator, ...]
    publisher: str
    licence: Licence
    description: str | None
    version: str
    doi: str | None
    issued: date


def details(
    title: str | None, imprint: Imprint, version: str, doi: str | None, project: Path, today: date
) -> Details:
    """Refuses with all that is missing or wrong at once."""
    wanted = {
        "title": (title, "--title", "`title`"),
        "creators": (imprint.creators, '--creator "Family, Given"', "`creators` under [imprint]"),
        "publisher": (imprint.publisher, "--publisher", "`publisher` under [imprint]"),
        "licence": (imprint.licence, "--licence, such as CC-BY-4.0", "`licence` under [imprint]"),
    }
    problems = [
        Problem(name, f"give {option}, or set {key} in regesta.toml")
        for name, (value, option, key) in wanted.items()
        if not value
    ]
    licence = _licence(imprint.licence, project) if imprint.licence else None
    if imprint.licence and licence is None:
        known = ", ".join(each.spdx or "" for each in LICENCES)
        reason = f"{imprint.licence!r} is not one of {known}, or a text file beside regesta.toml"
        problems.append(Problem("licence", reason))
    if not _VERSION.fullmatch(version):
        problems.append(Problem("version", "use letters, digits, dots and hyphens, as in 1.2"))
    identifier = _DOI.fullmatch(doi.strip()) if doi else None
    if doi and not identifier:
        problems.append(Problem("doi", f"{doi!r} does not have the form 10.1234/suffix"))
    creators = tuple(map(Creator.parse, imprint.creators))
    problems += (
        Problem("creators", f"the ORCID iD {each.orcid} has a wrong digit")
        for each in creators
        if each.orcid and not _checks_out(each.orcid)
    )
    if problems or not (title and imprint.publisher and licence):
        raise InvalidError("A release needs details that only you can give.", problems)
    doi = identifier[1] if identifier else None
    return Details(
        title, creators, imprint.publisher, licence, imprint.description, version, doi, today
    )


def _licence(given: str, project: Path) -> Licence | None:
    for each in LICENCES:
        if given.casefold() == (each.spdx or "").casefold():
            return each
    try:
        file = (project / given).resolve()
        # Only beside regesta.toml: what is named here is published, and subfolders are private.
        is_own = file.parent == project and file.suffix != ".toml"
        terms = file.read_text(encoding="utf-8-sig").strip() if is_own else ""
    except (OSError, ValueError):
        return None
    return Licence(terms.splitlines()[0].lstrip("# "), terms=terms) if terms else None


def _checks_out(orcid: str) -> bool:
    """By ISO 7064 MOD 11-2."""
    total = 0
    for digit in orcid.replace("-", "")[:-1]:
        total = (total + int(digit)) * 2
    return "0123456789X"[(12 - total) % 11] == orcid[-1]
