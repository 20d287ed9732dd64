"""`patterns` and `pattern`."""

from typing import Annotated

import typer

from regesta.model.interpretation import PatternDraft, PatternStatus
from regesta_api.cli import output
from regesta_api.cli.argument_options import (
    Description,
    FrameworkName,
    RecordId,
    SourceName,
    amended,
    framework_id,
    require_present,
    show_record,
    signature,
    source_id,
    stated,
)
from regesta_api.cli.options import ARGUE, HERE, AsJson, Limit, Offset, ProjectPath
from regesta_api.cli.session import opened

app = typer.Typer()
pattern_app = typer.Typer(no_args_is_help=True, help="Gather claims across sources.")
app.add_typer(pattern_app, name="pattern", rich_help_panel=ARGUE)

Standing = Annotated[PatternStatus | None, typer.Option(help="How far it is borne out.")]


@app.command(rich_help_panel=ARGUE)
def patterns(
    project: ProjectPath = HERE,
    source: SourceName = None,
    claim: Annotated[str | None, typer.Option(help="Only those that gather this claim.")] = None,
    framework: FrameworkName = None,
    status: Standing = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List patterns, oldest first: the project's, or one document's."""
    with opened(project) as open_project:
        found = open_project.patterns.list(
            source=source_id(open_project, source),
            claim=claim,
            framework=framework_id(open_project, framework),
            status=status,
            offset=offset,
            limit=limit,
        )
    headers = ("id", "status", "claims", "sources", "author", "name")
    rows = (
        (p.id, p.status, len(p.claims), len(p.sources), signature(p), p.name) for p in found.items
    )
    output.show_listing(found, as_json, headers, rows)


@pattern_app.command()
def show(pattern: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show a pattern and its claims."""
    with opened(project) as open_project:
        found = open_project.patterns.get(pattern)
        claims = [open_project.claims.get(claim) for claim in found.claims]
        framework = found.framework and open_project.frameworks.get(found.framework)
    fields = [
        ("Pattern", f"{found.id}: {found.name}"),
        ("Status", found.status),
        ("Description", found.description),
        ("Framework", framework and f"{framework.name} ({framework.id})"),
        *(
            ("Claim", f"{c.id}{f' ({c.status})' * (c.id in found.lapsed)}: {c.gist}")
            for c in claims
        ),
    ]
    show_record(found, as_json, fields)


@pattern_app.command()
def add(
    name: Annotated[str, typer.Argument(help="What recurs.")],
    claims: Annotated[list[str], typer.Argument(metavar="CLAIM...", help="Where it shows.")],
    project: ProjectPath = HERE,
    description: Description = None,
    framework: FrameworkName = None,
    status: Standing = None,
    as_json: AsJson = False,
) -> None:
    """Record a pattern. It is tentative unless you say otherwise."""
    with opened(project) as open_project:
        fields = stated(name=name, claims=claims, description=description, status=status)
        draft = PatternDraft(**fields, **stated(framework=framework_id(open_project, framework)))
        output.show_receipt(open_project.patterns.create(draft), as_json)


@pattern_app.command()
def change(
    pattern: RecordId,
    project: ProjectPath = HERE,
    name: Annotated[str | None, typer.Option(help="What recurs.")] = None,
    add: Annotated[list[str] | None, typer.Option(help="A claim to gather.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A claim to drop.")] = None,
    description: Description = None,
    framework: FrameworkName = None,
    status: Standing = None,
    as_json: AsJson = False,
) -> None:
    """Change a pattern, its claims or its status. An empty value clears a field."""
    with opened(project) as open_project:
        old = open_project.patterns.get(pattern).claims
        require_present(old, remove)
        fields = stated(name=name, description=description, status=status) | stated(
            claims=amended(old, add, remove), framework=framework_id(open_project, framework)
        )
        output.show_receipt(open_project.patterns.change(pattern, PatternDraft(**fields)), as_json)


@pattern_app.command()
def delete(pattern: RecordId, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Delete a pattern. Its claims stay, and `regesta undo` restores it."""
    with opened(project) as open_project:
        output.show_receipt(open_project.patterns.delete(pattern), as_json)
