import pytest

from regesta.errors import InvalidError
from regesta.lexicon import Lexicons, default_lexicons
from regesta.lexicon.sections.grammar import Grammar
from regesta.lexicon.sections.morphology import Morphology

LANGUAGES = [code for code in default_lexicons().codes if Grammar in default_lexicons()[code]]


def morphology(language):
    return default_lexicons()[language][Morphology]


@pytest.mark.parametrize(
    ("language", "lemma", "form", "written"),
    [
        ("es", "vender", "past_pl", "vendieron"),
        ("es", "interponer", "past_sg", "interpuso"),
        ("es", "pedir", "past_sg", "pidió"),
        ("es", "negar", "present_sg", "niega"),
        ("es", "casarse", "past_sg", "se casó"),
        ("es", "vendar", "past_sg", None),
        ("en", "be", "past_pl", "were"),
        ("en", "carry out", "past_pl", "carried out"),
        ("en", "admit", "participle", "admitted"),
        ("fr", "obtenir", "past_sg", "obtint"),
        ("fr", "s'établir", "past_sg", "s'établit"),
        ("pt", "casar-se", "past_sg", "casou-se"),
        ("de", "kaufen", "participle", "gekauft"),
        ("de", "heiraten", "past_sg", "heiratete"),
    ],
)
def test_a_form_is_written_only_where_it_can_be_vouched_for(language, lemma, form, written):
    assert morphology(language).inflect(lemma, form) == written


def test_a_form_that_two_verbs_share_gives_both():
    assert morphology("es").lemmas("Fue") == ("ir", "ser")


def test_a_taggers_lemma_is_taken_only_if_no_other_conjugation_fits():
    assert morphology("es").forms_of("zurriagar", "zurriagó") == (("zurriagar", "past_sg"),)
    assert morphology("es").forms_of("vendar", "vendieron") == ()
    assert morphology("es").forms_of("revendir", "revendía") == ()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_verb_that_the_grammar_names_has_its_forms(language):
    grammar = default_lexicons()[language][Grammar]
    named = set(grammar.life_events).union(*grammar.verbs.values())
    assert named - morphology(language).infinitives == set()


def test_a_projects_own_row_that_is_too_long_is_refused(tmp_path):
    (tmp_path / "lexicons").mkdir()
    (tmp_path / "lexicons" / "en.toml").write_text('morphology.irregular.go = "a b c d e f g"')
    with pytest.raises(InvalidError, match="the row of 'go'"):
        Lexicons(tmp_path)["en"]
