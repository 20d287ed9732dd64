"""Which of the words around a verb can be trusted to belong to it."""

from itertools import takewhile

from regesta.extract.lexical.words import PLACES, PREPOSITIONS
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import Mark, Phrase, Unit, Verb, bare, is_conjunction
from regesta.lexicon.sections.grammar import Cue, VerbClass


def following(clause: Clause, *, verb_last: bool) -> list[Unit]:
    """What follows the verb, as far as a word that the reading could not place."""
    kept: list[Unit] = list(clause.before) if verb_last else []
    is_embedded = clause.link in (Link.RELATIVE, Link.NON_FINITE) and clause.antecedent is not None
    set_off = False
    for unit in clause.after:
        if isinstance(unit, Mark) and unit.is_comma:
            set_off = (bool(kept) or clause.link is not Link.MAIN) and not unit.closes_aside
            if set_off and is_embedded:
                break
        elif isinstance(unit, Mark):
            denies = unit.word.has(Cue.NOT) and not verb_last
            if denies or is_conjunction(unit) or unit.word.has_any(PREPOSITIONS):
                break
            kept += [unit] if unit.word.date or not set_off else []
        elif _is_torn(unit) or _is_address(unit, clause):
            break
        elif unit.preposition or not set_off or _is_late_object(unit, clause, kept):
            kept.append(unit)
        elif isinstance(unit, Phrase) and not unit.actor:
            break
    return kept


def preceding(clause: Clause, verb: Verb, subject: Phrase | None) -> list[Unit]:
    """Of what stands before the verb: a date, a place, a person, or an object."""
    start = clause.before.index(subject) if subject in clause.before else len(clause.before)
    # What follows the subject with no comma describes it, as in "the men under Ames".
    own = list(
        takewhile(
            lambda u: isinstance(u, Phrase) and not u.after(Cue.DATIVE), clause.before[start:]
        )
    )
    # What stands before a conjunction is a clause of its own, whose verb is left out.
    first = max((i for i, unit in enumerate(clause.before) if is_conjunction(unit)), default=0)
    units = clause.before[first:]
    return [
        unit
        for before, unit in zip([None, *units], units, strict=False)
        if unit not in own and _is_kept(unit, verb) and not _hangs_on(unit, before, own)
    ]


def _hangs_on(unit: Unit, before: Unit | None, own: list[Unit]) -> bool:
    """As "with Ames" does in "for his quarrel with Ames, Cole was fined"."""
    is_person = isinstance(unit, Phrase) and unit.actor and unit.preposition
    return bool(is_person) and isinstance(before, Phrase) and not (before in own or before.is_time)


def _is_torn(unit: Unit) -> bool:
    """An article whose noun was not read."""
    if not isinstance(unit, Phrase) or unit.is_pronoun or unit.of:
        return False
    return unit.is_determined and unit.head.pos == "DET"


def _is_address(unit: Unit, clause: Clause) -> bool:
    """As in "sued Ames, constable, parish of Ely". An object there would have an article."""
    if not isinstance(unit, Phrase) or not unit.is_bare or unit.actor or unit.is_determined:
        return False
    return unit.head.is_noun(PLACES) and clause.before_comma(unit) is not None


def _is_late_object(unit: Unit, clause: Clause, kept: list[Unit]) -> bool:
    """As in "gives to Ames, of Ely, all her goods"."""
    gives = clause.is_a(VerbClass.GIVING) and clause.link is Link.MAIN and not bare(kept)
    return gives and isinstance(unit, Phrase) and unit.is_determined and not unit.actor


def _is_kept(unit: Unit, verb: Verb) -> bool:
    if isinstance(unit, Mark):
        return unit.word.date is not None
    if not isinstance(unit, Phrase) or unit.is_pronoun:
        return False
    if unit.preposition is None:
        # "La estancia la heredó Juan": the pronoun repeats an object that stands first.
        return unit.is_bare and verb.has_clitic(Cue.HIM, Cue.HER, Cue.THEM)
    is_viewpoint = unit.after(Cue.PURPOSE) and not unit.after(Cue.DATIVE)
    return bool(unit.actor and not is_viewpoint) or (unit.after(Cue.AT) and unit.name_is_place)
