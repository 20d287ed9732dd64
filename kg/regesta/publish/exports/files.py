"""Puts an export in its place only once it is whole."""

import zipfile
from contextlib import ExitStack
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

import pyoxigraph as ox

from regesta.errors import InvalidError, UnavailableError
from regesta.files import replacing
from regesta.model.access import Selection
from regesta.model.formats import ExportFormat
from regesta.model.namespaces import PREFIXES
from regesta.model.settings import Settings
from regesta.model.vocabulary import load_vocabulary
from regesta.publish.exports.crm import crm_triples
from regesta.publish.exports.graphml import write_graphml
from regesta.publish.exports.tables import write_tables
from regesta.store.dump import Head, write_dump
from regesta.store.store import Store


def write_export(
    store: Store,
    settings: Settings,
    project: Path,
    selection: Selection,
    format: ExportFormat,
    path: Path,
) -> None:
    """Export a store to which nobody writes. `selection` is what it holds, for the file to say."""
    as_folder = format is ExportFormat.CSV and path.suffix.lower() != format.suffix
    if path.exists() and not (path.is_dir() if as_folder else path.is_file()):
        wanted = "a folder, or a name that ends in .zip" if as_folder else "a file"
        raise InvalidError(f"{path} cannot be replaced by this export, which needs {wanted}.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if format is ExportFormat.CSV:
            with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
                write_tables(store, Path(scratch))
                (_put_in_folder if as_folder else _put_in_zip)(
                    sorted(Path(scratch).iterdir()), path
                )
            return
        syntax = ox.RdfFormat.from_media_type(format.media_type)
        with replacing(path) as file:
            if syntax is None:
                write_graphml(store, file)
            elif format in (ExportFormat.NQUADS, ExportFormat.TRIG):
                narrowed = (*["public"] * selection.public, *filter(None, [selection.only]))
                head = Head(store.iris.base, settings.title, settings.languages, narrowed)
                write_dump(store, head, file, syntax)
            else:
                triples = crm_triples(store, load_vocabulary(project), project)
                ox.serialize(triples, file, syntax, prefixes={**PREFIXES, "id": store.iris.records})
    except OSError as error:
        raise UnavailableError(f"{path} cannot be written: {error.strerror or error}.") from error


def _put_in_zip(tables: list[Path], path: Path) -> None:
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for table in tables:
            archive.write(table, table.name)


def _put_in_folder(tables: list[Path], path: Path) -> None:
    """Whatever else the folder holds is the user's, and stays."""
    path.mkdir(exist_ok=True)
    with ExitStack() as stack:
        for table in tables:
            with table.open("rb") as written:
                copyfileobj(written, stack.enter_context(replacing(path / table.name)))
