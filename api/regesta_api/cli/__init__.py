"""The `regesta` command."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any

import typer
from pydantic import ValidationError
from typer.core import TyperGroup

from regesta.errors import InvalidError, RegestaError
from regesta_api.cli import commands
from regesta_api.cli.options import HEADINGS
from regesta_api.cli.output import complain

DEBUG_VARIABLE = "REGESTA_DEBUG"


class _Program(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        """In the order of the work, and by name under each heading."""

        def place(name: str) -> tuple[int, str]:
            heading = getattr(self.commands[name], "rich_help_panel", None)
            return HEADINGS.index(heading) if heading in HEADINGS else len(HEADINGS), name

        return sorted(self.commands, key=place)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"regesta {version('regesta')}")
        raise typer.Exit


def _root(
    _: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Record what historical sources say, and write cited prose from it.

    Start with `regesta demo`.
    """


def build_app() -> typer.Typer:
    """Every module of `commands` has an `app`, whose commands join the program's."""
    app = typer.Typer(
        name="regesta",
        cls=_Program,
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(importlib.import_module(f"{commands.__name__}.{module.name}").app)
    return app


@cache
def _program() -> Callable[..., object]:
    """Made once, since reading every command's signature takes longer than most commands do."""
    return typer.main.get_command(build_app())


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code: 0 done, 1 refused or failed, 2 a wrong call."""
    try:
        _program()(list(arguments), prog_name="regesta")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 1
    except ValidationError as error:
        complain(InvalidError.from_validation("The input is not valid.", error))
    except RegestaError as error:
        complain(error)
    except OSError as error:
        named = f": {error.filename}" if error.filename else ""
        complain(RegestaError(f"{error.strerror or error}{named}"))
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        fault = f"{type(error).__name__}: {error}"
        complain(
            RegestaError(f"This is a fault in Regesta ({fault}). {DEBUG_VARIABLE}=1 traces it.")
        )
    return 1


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Sources are in any script, whatever the terminal's locale says.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    sys.exit(run(sys.argv[1:]))
