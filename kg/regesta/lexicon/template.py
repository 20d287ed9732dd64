"""The small language in which a lexicon's phrases are written.

| Written | Means |
|---|---|
| `{buyer}` | a value; without it the template does not apply |
| `[ to {buyer}]` | a part that is left out when a value in it is missing |
| `{child?son\\|daughter\\|child}` | by sex: male, female and, if there is a wording, unknown |
| `{count#source\\|sources}` | by number: one, more |
| `buy: {goods}` | a predicate: a verb's lemma, which is conjugated, and what follows it |
| `werden: … geboren` | in a predicate, plain words that close the clause |
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeAlias

from pydantic import AfterValidator, BeforeValidator

_TOKEN = re.compile(r"\{(\w+)(?:([?#])([^{}]*))?\}|[\[\]{}]|[^\[\]{}]+")
_PREDICATE = re.compile(r"([^:{}\[\]]+):\s*(.*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Blank:
    name: str


@dataclass(frozen=True, slots=True)
class Choice:
    name: str
    by_sex: bool
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Optional:
    parts: "tuple[Part, ...]"


Part: TypeAlias = str | Blank | Choice | Optional


@cache
def parse(template: str) -> tuple[Part, ...]:
    """Read a template, or raise ValueError with the reason."""
    levels: list[list[Part]] = [[]]
    for token in _TOKEN.finditer(template):
        text, (name, mark, options) = token[0], token.groups()
        if mark:
            levels[-1].append(_choice(text, name, mark == "?", tuple(options.split("|"))))
        elif name:
            levels[-1].append(Blank(name))
        elif text == "[":
            levels.append([])
        elif text == "]" and len(levels) > 1:
            inner = levels.pop()
            levels[-1].append(Optional(tuple(inner)))
        elif text in "]{}":
            raise ValueError(f"a stray {text} in {template!r}")
        else:
            levels[-1].append(text)
    if len(levels) > 1:
        raise ValueError(f"a [ is not closed in {template!r}")
    return tuple(levels[0])


def _choice(text: str, name: str, by_sex: bool, options: tuple[str, ...]) -> Choice:
    if len(options) not in ((2, 3) if by_sex else (2,)):
        forms = "male|female or male|female|unknown" if by_sex else "one|more"
        raise ValueError(f"{text} needs the forms {forms}")
    return Choice(name, by_sex, options)


@cache
def predicate(template: str) -> tuple[str, str]:
    """A predicate's lemma, and the template of what follows the verb."""
    match = _PREDICATE.fullmatch(template)
    if not match:
        raise ValueError(f"{template!r} must start with a verb and a colon, as in 'buy: {{goods}}'")
    parse(match[2])
    return match[1].strip(), match[2]


def names(parts: tuple[Part, ...]) -> Iterator[str]:
    """The values that a template draws on."""
    for part in parts:
        if isinstance(part, Optional):
            yield from names(part.parts)
        elif not isinstance(part, str):
            yield part.name


def blanks(*allowed: str, required: tuple[str, ...] = ()) -> AfterValidator:
    """Validates a template that may use only these values, and must use the required ones."""

    def check(template: str) -> str:
        used, known = set(names(parse(template))), (*required, *allowed)
        if unknown := sorted(used.difference(known)):
            choices = ", ".join(f"{{{name}}}" for name in known) or "no values"
            raise ValueError(f"{{{unknown[0]}}} is not known here; it takes {choices}")
        if missing := sorted(set(required) - used):
            raise ValueError(f"it must use {{{missing[0]}}}")
        return template

    return AfterValidator(check)


def _is_template(template: str) -> str:
    parse(template)
    return template


def _is_predicate(template: str) -> str:
    predicate(template)
    return template


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


OneOrMore = BeforeValidator(_listed)
"""Lets a list of one item be written without its brackets."""

Template = Annotated[str, AfterValidator(_is_template)]
Predicates = Annotated[tuple[Annotated[str, AfterValidator(_is_predicate)], ...], OneOrMore]
"""Wordings in order of preference. The first that applies is used."""
