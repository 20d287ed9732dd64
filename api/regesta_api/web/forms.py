"""What was typed into a form, as the library's values."""

from enum import StrEnum
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError
from starlette.datastructures import FormData, UploadFile

from regesta.errors import InvalidError, Problem

M = TypeVar("M", bound=BaseModel)
E = TypeVar("E", bound=StrEnum)
T = TypeVar("T")

Filter = Annotated[T | None, BeforeValidator(lambda given: given or None)]
"""A parameter that a form sends blank for "any"."""

_UNTYPED = ("form_token", "back", "intent")


def invalid(field: str, message: str) -> InvalidError:
    return InvalidError("Nothing was saved.", [Problem(field, message)])


def validated(model: type[M], fields: dict[str, Any]) -> M:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise InvalidError.from_validation("Nothing was saved.", error) from error


class Typed:
    def __init__(self, form: FormData) -> None:
        self._form = form

    def __contains__(self, name: str) -> bool:
        return name in self._form

    def all(self, name: str) -> list[str]:
        given = (each for each in self._form.getlist(name) if isinstance(each, str))
        # Browsers send each line break as two characters.
        return [text for each in given if (text := each.replace("\r\n", "\n").strip())]

    def text(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def needed(self, name: str) -> str:
        if not (text := self.text(name)):
            raise invalid(name, "this is needed")
        return text

    def lines(self, name: str) -> list[str]:
        return [line for line in self.text(name).splitlines() if line.strip()]

    def choice(self, name: str, among: type[E]) -> E:
        try:
            return among(self.text(name))
        except ValueError:
            raise invalid(name, f"choose one of {', '.join(among)}") from None

    def files(self, name: str) -> list[UploadFile]:
        return [f for f in self._form.getlist(name) if isinstance(f, UploadFile) and f.filename]

    def build(self, model: type[M], **given: Any) -> M:
        """A value from the fields that the form has. One that is blank is cleared."""
        typed = {name: self.text(name) or None for name in model.model_fields if name in self}
        return validated(model, typed | given)

    def words(self) -> list[tuple[str, str]]:
        """All that was typed, to be shown back after a refusal."""
        return [(n, self.text(n)) for n in self._form if n not in _UNTYPED and self.text(n)]
