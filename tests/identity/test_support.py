import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.support import TRUE, as_claim, measure
from regesta.evidence.support import assess
from regesta.lexicon import default_lexicons
from regesta.model.dates import HistoricalDate
from regesta.model.grounding import Cell, RecordCitation
from regesta.model.labels import Support
from tests.support import add_source, draft, say

LEXICONS = default_lexicons()
PLAIN = {"object": None, "recipient": None, "date": None, "negated": False, "modality": "asserted"}


def claim(language, text, parts, **changes):
    """`parts` is "subject; verb; object; recipient", as far as there are any."""
    given = dict(zip(("subject", "verb", "object", "recipient"), parts.split("; "), strict=False))
    return as_claim(PLAIN | given | changes, text, language)


def support(language, text, parts, **changes):
    return assess(claim(language, text, parts, **changes), LEXICONS[language]).support


@pytest.mark.parametrize(
    ("language", "text", "true", "false"),
    [
        (
            "es",
            "Gil Soto demandó a Ana Mena.",
            "Gil Soto; demandar; Ana Mena",
            "Ana Mena; demandar; Gil Soto",
        ),
        (
            "es",
            "Gil Soto fue herido por Ana Mena.",
            "Ana Mena; herir; Gil Soto",
            "Gil Soto; herir; Ana Mena",
        ),
        (
            "es",
            "A Gil Soto le dio Ana Mena un reloj.",
            "Ana Mena; dar; reloj; Gil Soto",
            "Gil Soto; dar; reloj; Ana Mena",
        ),
        ("es", "Gil Soto vio a Ana Mena y huyó.", "Gil Soto; huir", "Ana Mena; huir"),
        ("es", "Gil Soto vio a Ana Mena, quien huyó.", "Ana Mena; huir", "Gil Soto; huir"),
        ("es", "Gil Soto murió y Ana Mena huyó.", "Ana Mena; huir", "Gil Soto; huir"),
        ("es", "El hijo de Gil Soto huyó.", "hijo de Gil Soto; huir", "Gil Soto; huir"),
        ("es", "Gil Soto compró un solar.", "Gil Soto; comprar; solar", "Gil Soto; vender; solar"),
        (
            "es",
            "Ana Mena, hija de Gil Soto, huyó.",
            "Ana Mena; ser hija de; Gil Soto",
            "Gil Soto; ser hija de; Ana Mena",
        ),
        (
            "es",
            "Ana Mena vio a Gil Soto, sastre.",
            "Gil Soto; ser; sastre",
            "Ana Mena; ser; sastre",
        ),
        (
            "en",
            "Tom Ames paid Ann Bell a groat.",
            "Tom Ames; pay; groat; Ann Bell",
            "Tom Ames; pay; Ann Bell; groat",
        ),
        (
            "en",
            "Tom Ames's groom struck Ann Bell.",
            "groom; strike; Ann Bell",
            "Tom Ames; strike; Ann Bell",
        ),
        ("en", "Tom Ames, whom Ann Bell sued, fled.", "Tom Ames; flee", "Ann Bell; flee"),
    ],
)
def test_each_participant_must_stand_where_the_claim_puts_it(language, text, true, false):
    assert support(language, text, true) is Support.EXPLICIT
    assert support(language, text, false) is Support.INFERRED


@pytest.mark.parametrize(
    ("language", "text", "stance"),
    [
        ("es", "Gil Soto no lo ha pagado.", {"negated": True}),
        ("es", "Ana Mena afirmó que Gil Soto pagó.", {"modality": "reported"}),
        ("es", "Gil Soto pagó, al parecer.", {"modality": "reported"}),
        ("es", "Gil Soto pagará.", {"modality": "intended"}),
        ("es", "El juez ordenó que Gil Soto pagara.", {"modality": "intended"}),
        ("es", "Si Gil Soto paga, quedará libre.", {"modality": "conditional"}),
        ("en", "Gil Soto refused to pay.", {"negated": True}),
        ("en", "Gil Soto is said to have paid.", {"modality": "reported"}),
        ("en", "Gil Soto promised to pay.", {"modality": "intended"}),
    ],
)
def test_what_the_quote_denies_or_holds_back_is_not_borne_out_flat(language, text, stance):
    parts = "Gil Soto; " + {"es": "pagar", "en": "pay"}[language]
    assert support(language, text, parts, **stance) is Support.EXPLICIT
    assert support(language, text, parts) is Support.INFERRED


def test_the_date_must_be_that_of_the_claims_own_clause():
    text = "Gil Soto murió en mayo de 1750 y Ana Mena murió en 1760."
    assert support("es", text, "Gil Soto; morir", date="1750-05") is Support.EXPLICIT
    assert support("es", text, "Gil Soto; morir", date="1750") is Support.PARAPHRASE
    assert support("es", text, "Gil Soto; morir", date="1750-05-04") is Support.INFERRED
    assert support("es", text, "Gil Soto; morir", date="1760") is Support.INFERRED


def test_a_language_with_no_lexicon_stays_inferred():
    assert support("la", "Petrus non vendidit.", "Petrus; vendidit") is Support.INFERRED


def test_a_records_claim_is_explicit_once_its_values_match_the_cells():
    def of_record(name, date):
        cells = (Cell(name="nombre", value="Soto, Gil"), Cell(name="fecha", value="4/III/1750"))
        changes = {
            "grounding": RecordCitation(locator="row 2", cells=cells),
            "date": HistoricalDate(edtf="1750-03-04", text=date),
        }
        made = claim("es", "-", f"{name}; morir").model_copy(update=changes)
        return assess(made, LEXICONS["es"]).support

    assert of_record("Gil Soto", "4/III/1750") is Support.EXPLICIT
    assert of_record("Gil Mena", "4/III/1750") is Support.INFERRED
    assert of_record("Gil Soto", "5/III/1750") is Support.INFERRED


def test_support_is_inferred_until_the_check_finds_that_the_quote_bears_it_out(project, api):
    text = "Gil Soto demandó a Ana Mena."
    source = add_source(project, text)

    def posted(subject, defendant, **fields):
        roles = {"subject": subject, "object": defendant}
        roles = {role: {"text": name, "type": "person"} for role, name in roles.items()}
        body = draft(source, text, roles=roles, verb="demandó", **fields)
        return api.post("/api/claims", json=body).json()["claim"]["support"]

    assert posted("Gil Soto", "Ana Mena") == "explicit"
    assert posted("Ana Mena", "Gil Soto") == "inferred"
    assert posted("Gil Soto", "Ana Mena", negated=True) == "inferred"


@pytest.mark.parametrize(
    ("seller", "buyer", "fields", "expected"),
    [
        ("Ana Mena", "Gil Soto", {}, Support.EXPLICIT),
        ("Gil Soto", "Ana Mena", {}, Support.INFERRED),
        ("Ana Mena", "Gil Soto", {"verb": "compró"}, Support.EXPLICIT),
        ("Gil Soto", "Ana Mena", {"verb": "compró"}, Support.INFERRED),
    ],
)
def test_roles_must_be_those_that_the_verb_gives(project, seller, buyer, fields, expected):
    roles = {
        "seller": {"text": seller, "type": "person"},
        "buyer": {"text": buyer, "type": "person"},
    }
    made = say(project, "Gil Soto compró un solar a Ana Mena.", roles, kind="sale", **fields)
    assert made.support is expected


def test_a_kind_must_be_the_one_that_the_verb_tells_of(project):
    roles = {"deceased": {"text": "Gil Soto", "type": "person"}}
    assert say(project, "Gil Soto murió.", roles, kind="death").support is Support.EXPLICIT
    born = say(project, "Gil Soto nació.", roles, kind="death", verb="nació")
    assert born.support is Support.INFERRED


@pytest.mark.parametrize(
    ("language", "affirmed", "denied", "verb"),
    [
        ("fr", "Gil Soto a vendu la maison.", "Gil Soto n'a pas vendu la maison.", "vendu"),
        ("pt", "Gil Soto vendeu a casa.", "Gil Soto não vendeu a casa.", "vendeu"),
        ("de", "Gil Soto verkaufte das Haus.", "Gil Soto verkaufte das Haus nicht.", "verkaufte"),
    ],
)
def test_other_languages_are_checked_by_the_verb_as_written(language, affirmed, denied, verb):
    for text, expected in ((affirmed, Support.EXPLICIT), (denied, Support.INFERRED)):
        made = claim(language, text, "Gil Soto; -").model_copy(update={"lemma": None, "verb": verb})
        assert assess(made, LEXICONS[language]).support is expected


@pytest.mark.parametrize("file", ["extraction-dev.jsonl", "extraction-real-dev.jsonl"])
def test_spoiled_claims_stay_inferred_and_true_ones_are_raised(shared, file):
    raised, tried = measure(shared / "eval" / file)
    assert raised[TRUE] >= 0.70 * tried[TRUE]
    assert raised.total() - raised[TRUE] <= 0.05 * (tried.total() - tried[TRUE])


WORDS = "Gil Soto Ana San De E. don y de la a por que no se , . ( 's vendió fue hija to was 1750"


@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=12), st.sampled_from(["es", "en"]), st.data()
)
def test_any_quote_is_assessed_and_never_both_ways(words, language, data):
    text = " ".join(data.draw(st.permutations([*words, "Gil Soto", "vendió", "hija"])))
    for parts in ("Gil Soto; vender", "Gil Soto; vender; hija", "Gil Soto; ser; hija"):
        found = {support(language, text, parts, negated=negated) for negated in (True, False)}
        assert Support.INFERRED in found or text.count("vendió") + text.count("hija") > 2
