import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regesta.evidence import names
from regesta.evidence.short_forms import join_short_forms
from regesta.lexicon import default_lexicons
from regesta.lexicon.sections.names import Names
from regesta.model.identity import EntityType, MentionDetails, Sex

LEXICONS = default_lexicons()
ES, EN, LA = LEXICONS["es"], LEXICONS["en"], LEXICONS["la"]
PERSON, PLACE = EntityType.PERSON, EntityType.PLACE


def person(name, **details):
    return MentionDetails(name=name, **{"type": PERSON, **details})


@pytest.mark.parametrize(
    ("code", "written", "bare", "short", "sex"),
    [
        ("es", "el capitán don Lope Mena Ruiz", "Lope Mena Ruiz", "Mena", Sex.MALE),
        ("es", "Dña. María de la Cruz", "María de la Cruz", "De la Cruz", Sex.FEMALE),
        ("es", "José María Lerma", "José María Lerma", "Lerma", None),
        ("es", "Juan de Dios Lerma", "Juan de Dios Lerma", "Lerma", None),
        ("es", "Luis E. Lerma M.", "Luis E. Lerma M.", "Lerma", None),
        ("es", "Rosa Mena viuda de Lerma", "Rosa Mena viuda de Lerma", "Mena", Sex.FEMALE),
        ("es", "Lope Mena el mozo", "Lope Mena el mozo", "Mena el mozo", None),
        ("es", "María", "María", "María", None),
        ("en", "Lieut.-Col. T. E. Ames, D.S.O., M.C.", "T. E. Ames", "Ames", None),
        ("en", "Major-General Hon. E. Ames", "E. Ames", "Ames", None),
        ("en", "Captain and Adjutant V. de Vere", "V. de Vere", "De Vere", None),
        ("en", "Maud of Ely", "Maud of Ely", "Maud of Ely", None),
        ("en", "Mrs. Ames", "Ames", "Ames", Sex.FEMALE),
        ("en", "Mr. Bishop", "Bishop", "Bishop", Sex.MALE),
        ("en", "the Duke of Ely", "Duke of Ely", "Duke of Ely", Sex.MALE),
        ("en", "King Charles II", "Charles II", "Charles II", Sex.MALE),
        ("fr", "Mme Anne de La Tour", "Anne de La Tour", "La Tour", Sex.FEMALE),
        ("fr", "Jean d'Orval", "Jean d'Orval", "Orval", None),
        ("pt", "frei João Lopes da Silva", "João Lopes da Silva", "Silva", Sex.MALE),
        ("de", "Herr Hans von Arnau", "Hans von Arnau", "Arnau", Sex.MALE),
        ("la", "domnus Petrus", "domnus Petrus", "domnus Petrus", None),
    ],
)
def test_forms_of_a_name(code, written, bare, short, sex):
    lexicon = LEXICONS[code]
    assert names.without_titles(written, lexicon) == bare
    assert names.short_name(written, PERSON, lexicon) == short
    assert names.sex_of(written, lexicon) is sex


def test_names_sort_by_the_language_and_not_by_code_point_or_particle():
    order = ["Ávila", "María de la Cruz", "Zoe Cruz", "Ana Cruz Díaz", "Nuño", "Ñáñez", "Olmo"]
    keys = [names.sort_key(name, PERSON, ES) for name in order]
    assert keys == sorted(keys)
    assert "".join(names.index_letter(key, ES) for key in keys) == "ACCCNÑO"
    assert names.collation_key("Cruz, María de la", ES) == keys[1]
    assert names.sort_key("El Salto", PLACE, ES).startswith("salto")


def test_a_catalogue_name_is_put_in_reading_order():
    assert names.reading_order("Cruz,  María de la") == "María de la Cruz"
    assert names.reading_order("Ames, John, Jr.") == "John Ames, Jr."
    assert names.reading_order("John Ames") == "John Ames"


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("es", "Ximénez", "Jiménez"),
        ("es", "Valdés", "Baldez"),
        ("es", "Fco.", "Francisco"),
        ("en", "Smythe", "Smith"),
        ("de", "Mayer", "Meier"),
    ],
)
def test_old_spellings_share_a_key(code, one, other):
    section = LEXICONS[code][Names]
    assert section.spelling_key(one) == section.spelling_key(other) != section.spelling_key("Mena")


def test_identical_names_share_a_join_key_and_accents_count():
    key = names.join_key(person("Lope Peña"), ES)
    assert key == names.join_key(person(unicodedata.normalize("NFD", "don LOPE  PEÑA")), ES)
    assert key != names.join_key(person("Lope Pena"), ES)
    assert key != names.join_key(person("Lope Peña el mozo"), ES)
    assert key != names.join_key(person("Lope Peña", type=PLACE), ES)
    assert names.join_key(person("Tadó", type=PLACE), ES)
    assert names.join_key(person("T. E. Ames"), EN)
    assert names.join_key(person("Petrus Lucensis"), LA)


@pytest.mark.parametrize(
    "mention",
    [
        person("Mena"),
        person("doctor Mena"),
        person("de la Cruz"),
        person("L. Mena"),
        person("José María"),
        person("obispo de Popayán"),
        person("viuda de Lope Mena"),
        person("su hermana", named=False),
        person("Lope Mena", scope="row 2"),
        person("Lope Mena", identifier="I1"),
    ],
    ids=lambda mention: mention.name,
)
def test_an_unsafe_name_never_joins_by_rule(mention):
    assert names.join_key(mention, ES) is None


@pytest.mark.parametrize(
    ("code", "written", "joins"),
    [
        ("es", "Mena; Lope Mena Ruiz; Lope Mena; Lope; Mena Ruiz", {0: 1, 2: 1, 3: 1, 4: 1}),
        ("es", "Lope Mena; Rosa Mena; Mena; Mena", {3: 2}),
        ("es", "Lope Mena Ruiz; Lope Ruiz", {}),
        ("es", "Fco. Mena; Francisco Mena; F. Mena", {0: 1, 2: 1}),
        ("es", "José María Lerma; María; José Lerma", {2: 0}),
        ("es", "don Lope Mena; doña Rosa Mena; señora Mena", {2: 1}),
        ("es", "Trinidad Mena; señor Mena; señora Mena", {}),
        ("es", "Lope Peña; Pena", {}),
        ("en", "Paul Ames the younger; Paul Ames; Ames", {}),
        ("en", "Paul Ames the younger; Paul Ames Jr.; Paul Ames the elder", {1: 0}),
        ("en", "John Ames; Mrs. Ames", {}),
        ("en", "John Ames; Mrs. John Ames", {}),
        ("en", "Ann Ames; Mrs. Ann Ames", {0: 1}),
        ("fr", "Paul Louis Roux; Mme Paul Roux", {}),
        ("en", "John Ames; Mrs. Ames; Mr. Ames", {2: 0}),
        ("en", "T. E. Ames; Capt. Ames; T. Ames; R. Ames", {2: 0}),
        ("en", "Bishop of Ely; Ely", {}),
        ("en", "Mrs. Ames; Col. Ames", {}),
        ("en", "Lieut.-Col. T. Ames; Lieut. Ames; Colonel Ames", {2: 0}),
        ("en", "Capt. T. Ames; Sergt. R. Ames; Sergeant Ames", {2: 1}),
        ("en", "Lieut. Tom Ames; Capt. Tom Ames; Ames", {1: 0, 2: 0}),
        ("la", "Petrus Lucensis; Petrus", {1: 0}),
    ],
)
def test_a_short_form_joins_the_only_full_name_that_it_fits(code, written, joins):
    assert join_short_forms([person(n) for n in written.split("; ")], LEXICONS[code]) == joins


@pytest.mark.parametrize(
    "details", [{"type": PLACE}, {"scope": "row 2"}, {"identifier": "b"}, {"named": False}]
)
def test_a_short_form_stays_apart_from_another_type_scope_or_identifier(details):
    mentions = [person("Lope Mena", identifier="a"), person("Mena", **details)]
    assert join_short_forms(mentions, ES) == {}


WORDS = [
    "don",
    "doña",
    "Lope",
    "L.",
    "María",
    "de",
    "la",
    "Mena",
    "Ruiz",
    "el mozo",
    "viuda de",
    "?",
]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)


@given(st.lists(NAMES, max_size=8), st.sampled_from([ES, EN, LA]))
def test_joins_never_chain_and_never_unite_both_sexes(written, lexicon):
    joins = join_short_forms([person(name) for name in written], lexicon)
    assert not set(joins) & set(joins.values())
    for target in joins.values():
        group = [name for i, name in enumerate(written) if joins.get(i, i) == target]
        assert not {Sex.MALE, Sex.FEMALE} <= {names.sex_of(name, lexicon) for name in group}


@given(NAMES | st.text(min_size=1).filter(str.strip), st.sampled_from([ES, EN, LA]))
def test_any_name_has_a_bare_form_a_short_form_and_a_sort_key(name, lexicon):
    assert names.without_titles(name, lexicon) in name
    assert names.without_titles(name, lexicon)
    assert names.short_name(name, PERSON, lexicon)
    assert names.sort_key(name, PERSON, lexicon)
