"""The project as a whole, and what its claims can be made of."""

from fastapi import APIRouter

from regesta.model.calendars import Calendar
from regesta.model.dates import HistoricalDate
from regesta.project.graph import Overview
from regesta.project.vocabulary import KindView
from regesta_api.http.access import Caller

router = APIRouter(prefix="/api", tags=["project"])


@router.get("/status")
def get_status(project: Caller) -> Overview:
    return project.graph.overview()


@router.get("/kinds")
def list_kinds(project: Caller) -> tuple[KindView, ...]:
    """The kinds of claim, each with its roles."""
    return project.vocabulary.kinds()


@router.get("/date")
def read_date(project: Caller, text: str, calendar: Calendar | None = None) -> HistoricalDate:
    """How a date in EDTF or in words is understood."""
    return project.vocabulary.read_date(text, calendar=calendar)
