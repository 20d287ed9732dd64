"""Who did what, and undo."""

from fastapi import APIRouter

from regesta.model.views import Listing, Receipt
from regesta.project.history import ActionView
from regesta_api.http.access import PAGE, Caller, Limit, Offset

router = APIRouter(prefix="/api/actions", tags=["history"])


@router.get("")
def list_actions(
    project: Caller, about: str | None = None, offset: Offset = 0, limit: Limit = PAGE
) -> Listing[ActionView]:
    """Oldest first: all, or those that bear on the id in `about`."""
    return project.history.list(about=about, offset=offset, limit=limit)


@router.get("/{id}")
def get_action(project: Caller, id: str) -> ActionView:
    return project.history.get(id)


@router.post("/{id}/undo")
def undo_action(project: Caller, id: str) -> Receipt:
    """Take the action back, unless later ones depend on it."""
    return project.history.undo(id)
