"""Whose act an infinitive or a gerund tells of, given the clause that it hangs on."""

from collections.abc import Sequence

from regesta.extract.meaning.stated_subjects import agent_of
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import Form, Phrase, Verb
from regesta.lexicon.sections.grammar import Cue, Grammar, NounClass, VerbClass


def is_grounds(clause: Clause) -> bool:
    """Whether it tells what someone is accused of."""
    parent = clause.parent
    if not (clause.verb and parent and clause.verb.after(Cue.GROUNDS)):
        return False
    is_charge = any(NounClass.ACCUSATION in phrase.head.entry.nouns for phrase in parent.phrases())
    return is_charge or parent.is_a(VerbClass.ACCUSING)


def addressed(clause: Clause, subject: Sequence[Phrase]) -> tuple[Phrase, ...]:
    """Those whom the verb acts on or speaks to."""
    if clause.is_passive:
        return tuple(subject)
    for unit in clause.after:
        is_other = isinstance(unit, Phrase) and unit.actor and unit not in subject
        if isinstance(unit, Phrase) and is_other and (unit.is_bare or unit.after(Cue.DATIVE)):
            return tuple(unit.members)
    return ()


def accused(clause: Clause, subject: Sequence[Phrase]) -> tuple[Phrase, ...]:
    against = [phrase for phrase in clause.phrases() if phrase.actor and phrase.after(Cue.AGAINST)]
    if against:
        return tuple(against[0].members) if len(against) == 1 else ()
    return addressed(clause, subject) if clause.is_a(VerbClass.ACCUSING) else ()


def is_asked(verb: Verb, parent: Clause) -> bool:
    """Whether it is the "to pay" of "ordered Ames to pay"."""
    asks = parent.is_a(VerbClass.ASKING) and not parent.is_a(VerbClass.SAYING)
    return asks and verb.form is Form.INFINITIVE


def shares_subject(
    clause: Clause, verb: Verb, parent: Clause, subject: Phrase | None, grammar: Grammar
) -> bool:
    """Whether only the parent's subject can be meant. `subject` is that as written there."""
    assert parent.verb is not None
    if parent.is_a(VerbClass.COPULA) or (
        parent.is_passive and _may_be_agents(verb, parent, grammar)
    ):
        return False
    # After a comma, it may as well hang on the clause that a relative interrupts.
    is_closed = not parent.after_comma or verb.form is Form.INFINITIVE
    if clause.after_comma and parent.link is Link.RELATIVE and is_closed:
        return False
    noun = None if clause.after_comma or clause.antecedent is subject else clause.antecedent
    if noun and noun.actor and not grammar.drops_subjects:
        return False
    others = [p for p in parent.phrases() if p is not subject]
    is_acted_on = any(p.is_pronoun or (p in parent.after and _is_patient(p)) for p in others)
    involved = is_acted_on or bool(parent.verb.clitics)
    if verb.after(Cue.LINK) and _completes_word(clause, parent, noun):
        return False
    if verb.preposition:
        return not involved and verb.after(Cue.PURPOSE, Cue.UPON, Cue.WITHOUT)
    if verb.form is not Form.GERUND:
        return not (involved or noun)
    if grammar.drops_subjects:
        # "Vio a Juan robando" is said of Juan.
        return not involved or (verb.is_a(VerbClass.SAYING) and not noun)
    return not noun


def _completes_word(clause: Clause, parent: Clause, noun: Phrase | None) -> bool:
    """Whether it is no purpose, as in "se atrevió a pedir" and "with a warrant to search"."""
    if noun:
        return not (
            noun.name or not noun.preposition or noun.after(Cue.AT) or noun.after(Cue.TOWARDS)
        )
    has_no_object = parent.is_a(VerbClass.MOVING, VerbClass.INTRANSITIVE)
    return not (parent.after or clause.start < parent.start or has_no_object)


def _is_patient(phrase: Phrase) -> bool:
    return bool(phrase.actor) and (phrase.is_bare or phrase.after(Cue.DATIVE))


def _may_be_agents(verb: Verb, passive: Clause, grammar: Grammar) -> bool:
    """ "Fue apresado para evitar el motín" tells of a purpose that is not the prisoner's."""
    return agent_of(passive) is not None or (
        verb.form is not Form.GERUND and grammar.drops_subjects
    )
