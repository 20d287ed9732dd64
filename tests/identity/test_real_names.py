from benchmarks.candidates import SANDALL, score_sandall
from regesta import ImportOptions


def test_the_right_soldier_is_joined_or_among_the_first_five_candidates(shared, tmp_path):
    score = score_sandall(shared / SANDALL, tmp_path / "sandall")
    assert score.people > 50
    assert score.joined + score.offered >= 0.9 * score.appearances
    assert score.joins_across > 0 == score.wrong_across
    assert score.wrong_within <= 2


def test_a_fuller_name_is_offered_and_a_relative_is_not_joined(shared, project, cli):
    files = sorted((shared / "corpora/es-istmina-court/text").glob("*.txt"))
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    chosen = [
        min((f for f in files if phrase in texts[f]), key=lambda f: len(texts[f]))
        for phrase in ("Antonio Asprilla demanda", "Antonio Asprilla Arango", "Alcides Asprilla")
    ]
    project.imports.add(chosen, ImportOptions(language="es"))
    project.extraction.run()
    offered = cli("candidates", "Antonio Asprilla", "--json", "-p", project.path).json()
    names = [candidate["other"]["name"] for candidate in offered]
    assert "Antonio Asprilla Arango" in names
    assert not any("Alcides" in form for form in (*names, *offered[0]["entity"]["forms"]))
    assert project.search.find("Alcides Asprilla", kind="entity").total > 0
