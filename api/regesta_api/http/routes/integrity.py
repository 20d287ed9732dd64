"""The integrity floor."""

from fastapi import APIRouter

from regesta.model.integrity import IntegrityReport
from regesta_api.http.access import PAGE, Caller, Limit

router = APIRouter(prefix="/api", tags=["project"])


@router.get("/verify")
def verify(project: Caller, strict: bool = False, limit: Limit = PAGE) -> IntegrityReport:
    """Check the project's integrity. `passed` says how it went, and `limit` is for each code."""
    return project.integrity.verify(strict=strict, limit=limit)
