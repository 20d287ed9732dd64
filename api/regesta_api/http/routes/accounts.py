"""Accounts and tokens."""

from fastapi import APIRouter

from regesta.model.accounts import Account, AccountKind, AccountRole
from regesta.model.base import Value, Words
from regesta.project.accounts import Grant
from regesta_api.http.access import Caller

router = APIRouter(prefix="/api", tags=["accounts"])


class NewAccount(Value):
    name: Words
    kind: AccountKind = AccountKind.PERSON
    role: AccountRole = AccountRole.CONTRIBUTOR


class AccountChanges(Value):
    role: AccountRole | None = None
    disabled: bool | None = None


@router.get("/me")
def get_own_account(project: Caller) -> Account:
    return project.accounts.me()


@router.get("/accounts")
def list_accounts(project: Caller) -> tuple[Account, ...]:
    return project.accounts.list()


@router.post("/accounts", status_code=201)
def create_account(project: Caller, account: NewAccount) -> Grant:
    return project.accounts.create(account.name, kind=account.kind, role=account.role)


@router.patch("/accounts/{name}")
def change_account(project: Caller, name: str, changes: AccountChanges) -> Account:
    return project.accounts.change(name, role=changes.role, disabled=changes.disabled)


@router.post("/accounts/{name}/tokens", status_code=201)
def issue_token(project: Caller, name: str) -> Grant:
    return project.accounts.issue_token(name)


@router.delete("/accounts/{name}/tokens")
def revoke_tokens(project: Caller, name: str) -> Account:
    return project.accounts.revoke_tokens(name)
