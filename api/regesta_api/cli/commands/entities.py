"""`entities`, `merge`, `unmerge`, `split`, and the commands on one entity."""

from typing import Annotated

import typer

from regesta.model.identity import EntityDetails, EntityType, Sex
from regesta.model.labels import Curation
from regesta_api.cli import output
from regesta_api.cli.options import DECIDE, HERE, READ, AsJson, Limit, Note, Offset, ProjectPath
from regesta_api.cli.session import entity_to_decide, opened
from regesta_api.cli.verdict_output import in_brief, in_full

app = typer.Typer()
entity_app = typer.Typer(no_args_is_help=True, help="Show, rename, retype and link one entity.")
app.add_typer(entity_app, name="entity", rich_help_panel=DECIDE)

Who = Annotated[str, typer.Argument(metavar="NAME_OR_ID", help="An entity's name or id.")]
Iri = Annotated[str, typer.Argument(help="Such as a Wikidata, VIAF or GeoNames IRI.")]


@app.command(rich_help_panel=READ)
def entities(
    project: ProjectPath = HERE,
    type: Annotated[EntityType | None, typer.Option(help="Only of this type.")] = None,
    curation: Annotated[Curation | None, typer.Option(help="Only so curated.")] = None,
    named: Annotated[
        bool | None, typer.Option("--named/--unnamed", help="Only with, or without, a name.")
    ] = None,
    offset: Offset = 0,
    limit: Limit = None,
    as_json: AsJson = False,
) -> None:
    """List people, groups, places and things, in the order of their names."""
    with opened(project) as open_project:
        found = open_project.entities.list(
            type=type, curation=curation, named=named, offset=offset, limit=limit
        )
    rows = (
        (e.id, e.type, e.mentions, ", ".join([e.curation, *in_brief(e.verdicts)]), e.name)
        for e in found.items
    )
    output.show_listing(found, as_json, ("id", "type", "mentions", "curation", "name"), rows)


@entity_app.command()
def show(entity: Who, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Show an entity's names and links, and each mention with how it was identified."""
    with opened(project) as open_project:
        state = open_project.entities.find(entity)
        mentions = open_project.entities.mentions(state.id).items
    if as_json:
        return output.show_json({**dict(state), "mentioned_as": mentions})
    output.show_fields(
        [
            ("Entity", f"{state.name} ({state.id})"),
            ("Type", ", ".join(filter(None, (state.type, state.sex)))),
            ("Short name", state.short_name),
            ("Written as", "; ".join(state.forms)),
            ("Curation", state.curation),
            *(("Link", link) for link in state.links),
            *in_full(state.verdicts),
        ]
    )
    output.say()
    rows = (
        (m.id, m.name, f"{m.basis.replace('_', ' ')}, by {m.identified_by}", m.reference, m.scope)
        for m in mentions
    )
    return output.show_table(("mention", "as", "identified", "source", "row"), rows)


@app.command(rich_help_panel=DECIDE)
def merge(
    entity: Who,
    into: Annotated[str, typer.Argument(help="The entity that is to stand for both.")],
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Say that one entity is another. No claim changes, and both ids go on resolving."""
    with opened(project) as open_project:
        first, second = (entity_to_decide(open_project, each) for each in (entity, into))
        output.show_receipt(open_project.entities.merge(first, second, note=note), as_json)


@app.command(rich_help_panel=DECIDE)
def unmerge(
    entity: Annotated[str, typer.Argument(metavar="ID", help="The entity that was merged away.")],
    project: ProjectPath = HERE,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Take back a merge, whatever has been done since."""
    with opened(project) as open_project:
        output.show_receipt(open_project.entities.unmerge(entity, note=note), as_json)


@app.command(rich_help_panel=DECIDE)
def split(
    entity: Who,
    mentions: Annotated[list[str], typer.Argument(help="Mentions' ids, from `entity show`.")],
    project: ProjectPath = HERE,
    into: Annotated[str | None, typer.Option(help="Who they are; else someone new.")] = None,
    as_json: AsJson = False,
) -> None:
    """Move some of an entity's mentions to another entity."""
    with opened(project) as open_project:
        origin = entity_to_decide(open_project, entity)
        target = into and entity_to_decide(open_project, into)
        output.show_receipt(open_project.entities.split(origin, mentions, into=target), as_json)


@entity_app.command()
def edit(
    entity: Who,
    project: ProjectPath = HERE,
    name: Annotated[str | None, typer.Option(help="Its display name.")] = None,
    short_name: Annotated[str | None, typer.Option(help="Its name after the first time.")] = None,
    sort_key: Annotated[str | None, typer.Option(help="As it sorts: “Cruz, María de la”.")] = None,
    type: Annotated[EntityType | None, typer.Option(help="What it is.")] = None,
    sex: Annotated[Sex | None, typer.Option(help="For agreement in prose.")] = None,
    note: Note = None,
    as_json: AsJson = False,
) -> None:
    """Rename or retype an entity, or override its short name, its sort key or its sex."""
    details = EntityDetails(name=name, short_name=short_name, sort_key=sort_key, type=type, sex=sex)
    with opened(project) as open_project:
        target = entity_to_decide(open_project, entity)
        output.show_receipt(open_project.entities.edit(target, details, note=note), as_json)


@entity_app.command()
def link(entity: Who, iri: Iri, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Tie an entity to its record in an outside authority."""
    with opened(project) as open_project:
        target = entity_to_decide(open_project, entity)
        output.show_receipt(open_project.entities.link(target, iri), as_json)


@entity_app.command()
def unlink(entity: Who, iri: Iri, project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """Take back a link to an outside authority."""
    with opened(project) as open_project:
        target = entity_to_decide(open_project, entity)
        output.show_receipt(open_project.entities.unlink(target, iri), as_json)
