"""What a relative stands for, and what a participle is said of. In doubt, nothing."""

from regesta.extract.meaning.agreement import agrees, agrees_with_participle
from regesta.extract.syntax.clauses import Clause
from regesta.extract.syntax.units import Phrase, Verb
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass

_Choice = tuple[Phrase, ...]


def of_relative(clause: Clause, verb: Verb | None = None) -> _Choice:
    """`verb` is given where the relative is its subject."""
    phrase = clause.antecedent
    if phrase is None or phrase.is_pronoun or phrase.is_predicate:
        return ()
    # "A man" in "Ames was a man who ..." is nobody but Ames.
    if (
        clause.parent
        and clause.parent.is_a(VerbClass.COPULA)
        and phrase.is_bare
        and not phrase.name
    ):
        return ()
    # In "Captain Ames, Royal Engineers, who", the corps only describes him.
    described = clause.parent and clause.parent.before_comma(phrase)
    if described and described.is_named_person and phrase.is_bare and not phrase.is_named_person:
        return ()
    personal = clause.opens_with(Cue.WHO, Cue.WHOM) and not clause.opens_with(Cue.WHICH)
    choices = [
        choice
        for choice in _endings(phrase)
        if (not personal or all(one.actor for one in choice)) and (not verb or agrees(verb, choice))
    ]
    if not any(choice[0].actor for choice in choices):
        # "The effects of the wounds that he gave" may be said of either.
        has_rival = any(
            c[0].is_determined and c[0].preposition and not c[0].name for c in choices[1:]
        )
        return choices[0] if choices and not (clause.rivals or has_rival) else ()
    # In "a contract with Ames that ...", the relative may as well be said of the contract.
    is_near = personal or clause.after_comma or not clause.rivals
    return choices[0] if len(choices) == 1 and is_near else ()


def of_participle(clause: Clause, verb: Verb) -> _Choice:
    phrase = clause.antecedent
    # In "printed for Ames, sold by Cole", both are said of the same thing.
    is_second = (
        clause.after_comma
        and clause.parent
        and clause.parent.is_passive
        and not clause.parent.is_finite
    )
    if phrase is None or phrase.is_predicate or is_second:
        return ()
    fitting = [
        [choice for choice in _endings(top) if agrees_with_participle(verb, choice)]
        for top in (phrase, *clause.rivals)
    ]
    choices = _likeliest([choices for choices in fitting if choices], clause, verb)
    if not choices or (len(choices) > 1 and choices[0][0].actor):
        return ()
    # With no gender to go by, "the report of the raid led by Ames" is said of the raid.
    inner = choices[-1][0]
    is_inner = not verb.head.features.gender and inner.opens_with(Cue.DEFINITE) and not inner.actor
    return choices[-1] if is_inner and not clause.after_comma else choices[0]


def _endings(phrase: Phrase) -> list[_Choice]:
    """The phrase, and each phrase inside it that ends where it does."""
    last = phrase.members[-1]
    choices = [tuple(phrase.members), *([(last,)] if phrase.others else [])]
    inner = last.appositions[-1].of if last.appositions else last.of
    is_other = inner is not None and not (last.name and inner.name is last.name)
    return choices + (_endings(inner) if inner and is_other else [])


def _likeliest(fitting: list[list[_Choice]], clause: Clause, verb: Verb) -> list[_Choice]:
    """Of the phrases before a participle, nearest first, the one that it is said of."""
    if len(fitting) < 2:
        return fitting[0] if fitting else []
    suits = [
        choices for choices in fitting if NounClass.ACCUSATION in choices[0][0].head.entry.nouns
    ]
    if suits and not verb.is_a(VerbClass.ACCUSING, VerbClass.GIVING, VerbClass.TAKING):
        return suits[0] if len(suits) == 1 else []
    return [] if clause.after_comma else fitting[0]
