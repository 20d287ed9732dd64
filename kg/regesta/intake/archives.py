"""Guards the reading of zipped formats, such as DOCX and XLSX."""

import zipfile
from pathlib import Path

from regesta.errors import InvalidError, LimitError
from regesta.model.settings import Limits

MEGABYTE = 1_000_000


def check_archive(file: Path, limits: Limits) -> None:
    """Refuse a file that is no archive, or that would unpack to more than the limit."""
    try:
        with zipfile.ZipFile(file) as archive:
            # The stated sizes can be trusted, as zipfile never reads a member past its own.
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError) as error:
        kind = file.suffix.lstrip(".").upper()
        raise InvalidError(
            f"{file.name} is not a readable {kind} file: it is damaged, protected by a password, "
            "or of another format."
        ) from error
    if size > limits.unpacked_mb * MEGABYTE:
        raise LimitError(
            f"{file.name} unpacks to {size / MEGABYTE:,.1f} MB, "
            f"over the limit of {limits.unpacked_mb:g} MB (limits.unpacked_mb)."
        )
