"""`account`: who may read and write through the server."""

from typing import TYPE_CHECKING, Annotated

import typer

from regesta.model.accounts import AccountKind, AccountRole
from regesta_api.cli import output
from regesta_api.cli.options import ADMINISTER, HERE, AsJson, ProjectPath
from regesta_api.cli.session import opened

if TYPE_CHECKING:
    from regesta.project.accounts import Grant

app = typer.Typer()
account_app = typer.Typer(no_args_is_help=True, help="Open accounts and issue tokens.")
app.add_typer(account_app, name="account", rich_help_panel=ADMINISTER)

Name = Annotated[str, typer.Argument(help="The account's name, as the ledger gives it.")]


@account_app.command("list")
def list_accounts(project: ProjectPath = HERE, as_json: AsJson = False) -> None:
    """List the accounts."""
    with opened(project) as open_project:
        accounts = open_project.accounts.list()
    if as_json:
        output.show_json(accounts)
    else:
        rows = ((a.name, a.kind, "disabled" if a.disabled else a.role) for a in accounts)
        output.show_table(("name", "kind", "role"), rows)


@account_app.command()
def add(
    name: Name,
    project: ProjectPath = HERE,
    kind: Annotated[AccountKind, typer.Option(help="Who it is for.")] = AccountKind.PERSON,
    role: Annotated[AccountRole, typer.Option(help="What it may do.")] = AccountRole.CONTRIBUTOR,
    as_json: AsJson = False,
) -> None:
    """Open an account, and print its token."""
    with opened(project) as open_project:
        _show_grant(open_project.accounts.create(name, kind=kind, role=role), as_json)


@account_app.command()
def token(
    name: Annotated[str | None, typer.Argument(help="Whose; else your own.")] = None,
    project: ProjectPath = HERE,
    as_json: AsJson = False,
) -> None:
    """Issue a new token, and print it."""
    with opened(project) as open_project:
        _show_grant(open_project.accounts.issue_token(name), as_json)


@account_app.command()
def invite(
    name: Annotated[str | None, typer.Argument(help="Whom; else yourself.")] = None,
    project: ProjectPath = HERE,
    role: Annotated[
        AccountRole | None, typer.Option(help="Open the account, in this role.")
    ] = None,
    address: Annotated[str, typer.Option(help="Where it is served.")] = "http://127.0.0.1:8000",
) -> None:
    """Print a link that signs a person in to the workbench, once, within a week."""
    with opened(project) as open_project:
        invitation = open_project.accounts.invite(name, role=role)
    output.say(f"{address.rstrip('/')}/sign-in?code={invitation.code}")


@account_app.command()
def revoke(name: Name, project: ProjectPath = HERE) -> None:
    """Revoke all of an account's tokens, and sign its browsers out."""
    with opened(project) as open_project:
        output.say(f"{open_project.accounts.revoke_tokens(name).name} has no token now.")


@account_app.command()
def edit(
    name: Name,
    project: ProjectPath = HERE,
    role: Annotated[AccountRole | None, typer.Option(help="What it may do.")] = None,
    disabled: Annotated[
        bool | None, typer.Option("--disable/--enable", help="Shut or reopen it.")
    ] = None,
) -> None:
    """Change an account's role, or disable it."""
    with opened(project) as open_project:
        account = open_project.accounts.change(name, role=role, disabled=disabled)
    output.say(f"{account.name} is {'disabled' if account.disabled else f'a {account.role}'}.")


def _show_grant(grant: "Grant", as_json: bool) -> None:
    if as_json:
        output.show_json(grant)
    else:
        output.remark(f"The token of {grant.account.name}. It is shown only this once:")
        output.say(grant.token)
