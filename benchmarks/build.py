"""`regesta build` of the Chocó court summaries, against a bare spaCy load and parse of them."""

import sys
import tempfile

from benchmarks.measure import REGESTA, SHARED, figure, process, ratio
from regesta.extract import pipelines

CORPUS = SHARED / "corpora" / "es-istmina-court"
BARE = """
import sys, pathlib, spacy
texts = [file.read_text("utf-8") for file in sorted(pathlib.Path(sys.argv[2]).iterdir())]
for _ in spacy.load(sys.argv[1]).pipe(texts):
    pass
"""


def main() -> None:
    model = pipelines.ensure("es_core_news_md")
    bare, built = [], []
    for _ in range(3):
        bare.append(process([sys.executable, "-c", BARE, model, CORPUS / "text"]))
        with tempfile.TemporaryDirectory() as folder:
            options = ["--catalogue", CORPUS / "objects.csv", "--language", "es", "-p", folder]
            built.append(process([*REGESTA, "build", CORPUS / "text", *options]))
    ratio("Build, against a bare load and parse", sorted(built)[1][0], sorted(bare)[1][0], 1.5)
    figure("Peak memory of the build, all processes", max(gb for _, gb in built), 1.5, " GB")


if __name__ == "__main__":
    main()
