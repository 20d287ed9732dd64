"""Signing in and out, and accounts."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from regesta.errors import UnauthenticatedError
from regesta.model.accounts import AccountRole
from regesta_api.web import sessions
from regesta_api.web.forms import Typed
from regesta_api.web.templating import link
from regesta_api.web.visits import Member, Visit, onward, page_router, plain_page

router = page_router()


@router.get("/sign-in")
def sign_in_page(request: Request, code: str = "") -> Response:
    if not code:
        return plain_page(request, "sign_in.html", error=None, back="/")
    doors = sessions.sessions_of(request)
    # Mail scanners follow links, so an invitation waits for a click before it is used up.
    if invited := doors.invited(code):
        return plain_page(request, "invitation.html", invited=invited, code=code)
    try:
        return _admitted(request, doors.open_by_code(code), "/")
    except UnauthenticatedError as error:
        if sessions.signed_in(request):
            return RedirectResponse("/", 303)
        return plain_page(request, "sign_in.html", 401, error=error, back="/")


@router.post("/sign-in")
async def sign_in(request: Request) -> Response:
    sessions.require_own_origin(request)
    async with request.form(max_files=0, max_fields=8) as data:
        form, doors = Typed(data), sessions.sessions_of(request)
    if code := form.text("code"):
        secret = await run_in_threadpool(doors.open_by_code, code)
    else:
        secret = await run_in_threadpool(doors.open_by_token, form.text("token"))
    return _admitted(request, secret, sessions.local_path(form.text("back")))


def _admitted(request: Request, secret: str, to: str) -> Response:
    response = RedirectResponse(to, 303)
    sessions.remember(request, response, secret)
    return response


@router.post("/sign-out")
def sign_out(visit: Member) -> Response:
    response = onward(visit.request, "/sign-in")
    sessions.forget(visit.request, response)
    return response


@router.get("/accounts")
def accounts(visit: Member) -> Response:
    return _accounts(visit)


@router.post("/accounts/invite")
def invite(visit: Member) -> Response:
    role = visit.form.choice("role", AccountRole) if "role" in visit.form else None
    invitation = visit.project.accounts.invite(visit.form.needed("name"), role=role)
    address = link(f"{visit.request.base_url}sign-in", code=invitation.code)
    return _accounts(visit, (invitation.account, address))


@router.post("/accounts/change")
def change_account(visit: Member) -> Response:
    form, name = visit.form, visit.form.needed("name")
    match form.text("intent"):
        case "revoke":
            visit.project.accounts.revoke_tokens(name)
        case "disable" | "enable" as intent:
            visit.project.accounts.change(name, disabled=intent == "disable")
        case _:
            visit.project.accounts.change(name, role=form.choice("role", AccountRole))
    return visit.done(to="/accounts")


def _accounts(visit: Visit, invitation: object = None) -> Response:
    listed = visit.project.accounts.list()
    return visit.page("accounts.html", accounts=listed, roles=AccountRole, invitation=invitation)
