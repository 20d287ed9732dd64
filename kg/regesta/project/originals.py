"""The files that were added, kept unchanged under their checksums."""

import hashlib
from collections.abc import Iterable

from regesta.errors import ConflictError
from regesta.files import replacing
from regesta.model.drafts import Attachment
from regesta.project.folder import Folder

_BLOCK = 1 << 20


def keep(folder: Folder, attachments: Iterable[Attachment]) -> None:
    """Copy files in. Call it before the action that names them is stored."""
    for each in attachments:
        target = folder.originals / each.sha256
        if target.exists():
            continue
        folder.originals.mkdir(exist_ok=True)
        with each.path.open("rb") as source, replacing(target) as copy:
            digest = hashlib.sha256()
            while block := source.read(_BLOCK):
                digest.update(block)
                copy.write(block)
            if digest.hexdigest() != each.sha256:
                raise ConflictError(f"{each.name} changed while it was being read. Add it again.")
