"""A growing sequence of quads that moves to disk once it is large."""

import marshal
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO

from regesta.store.terms import Quad

_IN_MEMORY = 100_000


class Spool:
    """A large import has some 150 quads a claim, which would outweigh all else that it holds."""

    def __init__(self) -> None:
        self._recent: list[Quad] = []
        self._file: IO[bytes] | None = None
        self._chunks: list[int] = []
        self._written = 0

    def extend(self, quads: Iterable[Quad]) -> None:
        self._recent.extend(quads)
        if len(self._recent) >= _IN_MEMORY:
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as this
            self._file.seek(sum(self._chunks))
            self._chunks.append(self._file.write(marshal.dumps(self._recent)))
            self._written += len(self._recent)
            self._recent = []

    def __len__(self) -> int:
        return self._written + len(self._recent)

    def __iter__(self) -> Iterator[Quad]:
        offset = 0
        for size in self._chunks:
            assert self._file is not None
            self._file.seek(offset)
            offset += size
            yield from marshal.loads(self._file.read(size))
        yield from self._recent

    def __del__(self) -> None:
        if self._file:
            self._file.close()
