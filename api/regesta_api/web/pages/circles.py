"""A reader's moves between the parts of a matter and the whole."""

from fastapi import Response

from regesta.errors import NotFoundError
from regesta.model.circles import CircleDraft, MoveDraft
from regesta_api.web.visits import PAGE, Member, Offset, Visit, page_router

router = page_router()


@router.get("/circles")
def list_circles(visit: Member, offset: Offset = 0) -> Response:
    project = visit.project
    return visit.page(
        "circles.html",
        circles=project.circles.list(offset=offset, limit=PAGE),
        frameworks=project.frameworks.list(retired=False).items,
    )


@router.get("/circles/{id}")
def show_circle(visit: Member, id: str) -> Response:
    circle = visit.project.circles.get(id)
    targets = {move.target: _named(visit, move.target) for move in circle.moves if move.target}
    return visit.page("circle.html", circle=circle, targets=targets)


def _named(visit: Visit, target: str) -> tuple[str, str]:
    """The page of what a move turned to, and what to call it."""
    project = visit.project
    try:
        match target[0]:
            case "c":
                return f"/claims/{target}", visit.worded([project.claims.get(target)])[target]
            case "e":
                return f"/entities/{target}", project.entities.get(target).name
            case "s":
                return f"/sources/{target}", project.sources.get(target).cited_as
            case "p":
                return f"/patterns/{target}", project.patterns.get(target).name
        return f"/interpretations#{target}", project.interpretations.get(target).text
    except NotFoundError:
        return "/activity", "something that has since been withdrawn"


@router.post("/circles")
def create_circle(visit: Member) -> Response:
    receipt = visit.project.circles.create(visit.form.build(CircleDraft))
    return visit.done(receipt, f"/circles/{receipt.circle.id}")


@router.post("/circles/{id}")
def change_circle(visit: Member, id: str) -> Response:
    circles, form = visit.project.circles, visit.form
    match form.text("intent"):
        case "delete":
            return visit.done(circles.delete(id), "/circles")
        case "back":
            return visit.done(circles.backtrack(id, note=form.text("note") or None))
        case "move":
            # The address of a page of the workbench ends in the id of what it shows.
            pasted = form.text("target").partition("?")[0].rpartition("/")[2]
            return visit.done(circles.navigate(id, form.build(MoveDraft, target=pasted or None)))
    return visit.done(circles.change(id, form.build(CircleDraft)))
