"""For a command that lists by itself, and has subcommands too."""

import typer


def inherit_options(context: typer.Context) -> None:
    """Let `jobs -p DIR stop ID` mean what `jobs stop ID -p DIR` does."""
    given = {name: value for name, value in context.params.items() if value}
    context.default_map = {context.invoked_subcommand or "": given}
