"""What a claim must keep of its sentence so as not to be empty or misleading."""

from regesta.extract.meaning.arguments import Arguments
from regesta.extract.meaning.control import is_grounds
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import Form, Phrase, Verb
from regesta.lexicon.sections.grammar import Cue, VerbClass

Stretch = tuple[int, int]

_LONGEST_MODIFIER = 240


def content(clause: Clause, verb: Verb, found: Arguments) -> Stretch | None:
    """The stretch of the clauses that complete the verb: what was said, asked or alleged."""
    following = [child for child in clause.children if child.start >= verb.end]
    needed = [child for child in following if _completes(child, clause)]
    if not (needed or found.objects or found.recipients):
        needed = list(filter(_is_circumstance, following))
    elif not needed and verb.negated:
        # "Did not pay the rent until he was sued" must not become "did not pay the rent".
        needed = [c for c in following if c.link is Link.ADVERBIAL and _is_circumstance(c)]
    if not needed:
        return None
    first = needed[0]
    after_colon = first.opener is not None and first.opener.word.is_punctuation
    start = first.opener.end if first.opener and after_colon else first.start
    end = max(child.end for child in following if child in needed or first in child.sisters())
    return (start, end) if end > start else None


def end_with_modifier(phrase: Phrase, clause: Clause) -> int:
    """Where a phrase ends with the relative or the participle that narrows it."""
    for child in () if phrase.is_named_person else clause.children:
        follows = child.antecedent is not None and phrase is child.antecedent.members[-1]
        if follows and child.verb and not child.after_comma and _narrows(child, child.verb):
            end = child.first_pause
            return end if end - phrase.end <= _LONGEST_MODIFIER else phrase.end
    return phrase.end


def is_empty(verb: Verb, found: Arguments, *, has_content: bool) -> bool:
    """Whether the claim would end at its verb, or lose what the verb is done to."""
    if found.lost_object:
        return not (has_content and verb.is_a(VerbClass.SAYING))
    if found.objects or has_content:
        return not has_content and _says_nothing(verb, found)
    if verb.is_a(VerbClass.TAKING):
        return True
    if verb.is_a(VerbClass.INTRANSITIVE) or (verb.reflexive and verb.is_a(VerbClass.MARRYING)):
        return False
    if verb.is_a(VerbClass.SAYING) and not verb.is_a(VerbClass.ACCUSING):
        return not any(phrase.actor for phrase in found.obliques)
    return not (found.others or found.recipients or found.place or found.date or found.amount)


def is_worth_completing(clause: Clause, found: Arguments) -> bool:
    """Whether a person who supplies the subject would have a claim worth keeping."""
    phrases = (*found.recipients, *found.obliques)
    names_someone = any(part.name for phrase in phrases for part in phrase.within())
    is_specific = found.objects or found.date or found.amount or found.place or names_someone
    return clause.is_finite and clause.link is Link.MAIN and bool(is_specific)


def _says_nothing(verb: Verb, found: Arguments) -> bool:
    """As "Ames made the complaints", from "the complaints made by Ames"."""
    is_alone = not (found.others or found.recipients or found.date or found.place)
    is_plain = all(
        p.start < verb.start and not (p.name or p.of) and p.preposition for p in found.objects
    )
    return verb.is_a(VerbClass.LIGHT) and is_alone and is_plain


def _completes(child: Clause, clause: Clause) -> bool:
    is_infinitive = child.verb is not None and child.verb.form is Form.INFINITIVE
    is_asked = is_infinitive and clause.takes_clause and not child.after_comma
    return child.link is Link.COMPLEMENT or is_asked or is_grounds(child)


def _is_circumstance(child: Clause) -> bool:
    if child.verb is None or child.after_comma or child.link is Link.RELATIVE:
        return False
    return child.antecedent is None or not _narrows(child, child.verb)


def _narrows(child: Clause, verb: Verb) -> bool:
    is_complement = verb.after(Cue.OF) and not is_grounds(child)
    return child.link is Link.RELATIVE or verb.form is Form.PARTICIPLE or is_complement
