"""Sorts what surrounds a verb into object, recipient, place, date and other complements."""

from dataclasses import dataclass, field

from regesta.extract.lexical.rules import CLITICS, Rules
from regesta.extract.lexical.words import Word
from regesta.extract.meaning import antecedents, complements
from regesta.extract.meaning.reference import Reference
from regesta.extract.meaning.stated_subjects import agent_of
from regesta.extract.meaning.subjects import Subjects
from regesta.extract.syntax.clauses import Clause, Link
from regesta.extract.syntax.units import Mark, Phrase, Unit, Verb, bare, is_bare
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.model.dates import HistoricalDate
from regesta.model.identity import Sex

_ACCUSATIVE = frozenset({Cue.HIM, Cue.HER, Cue.THEM, Cue.IT})
_NO_OBJECT = (VerbClass.MOVING, VerbClass.INTRANSITIVE)


@dataclass(slots=True)
class Arguments:
    objects: list[Phrase] = field(default_factory=list)
    recipients: list[Phrase] = field(default_factory=list)
    others: list[Phrase | Mark] = field(default_factory=list)
    place: Phrase | None = None
    date: HistoricalDate | None = None
    amount: Phrase | None = None
    lost_object: bool = False
    """It has an object that could not be read, so the claim would say too little."""

    @property
    def obliques(self) -> list[Phrase]:
        return [other for other in self.others if isinstance(other, Phrase)]


class ArgumentReader:
    def __init__(self, subjects: Subjects, reference: Reference, rules: Rules) -> None:
        self._subjects = subjects
        self._reference = reference
        self._grammar = rules.grammar
        self._found: dict[Clause, Arguments] = {}

    def of(self, clause: Clause) -> Arguments:
        if clause not in self._found:
            self._found[clause] = found = Arguments()
            if clause.verb:
                self._read(clause, clause.verb, found)
        return self._found[clause]

    def _read(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        subject = self._subjects.of(clause).written
        units = complements.following(clause, verb_last=self._grammar.verb_last)
        units += [] if self._grammar.verb_last else complements.preceding(clause, verb, subject)
        left_out = any(phrase not in (*units, subject) for phrase in bare(clause.after))
        units = [u for u in units if u not in (subject, agent_of(clause) if verb.passive else None)]
        if verb.passive:
            self._turn_active(clause, bare(units), found)
        else:
            self._take_objects(clause, bare(units), found)
            self._take_antecedent(clause, verb, found)
        placed = {*found.objects, *found.recipients}
        if not (self._grammar.verb_last or verb.is_a(VerbClass.APPOINTING)):
            units = _until_stray(units, placed, found)
        for unit in units:
            if isinstance(unit, Mark):
                _place_mark(unit, found)
            elif isinstance(unit, Phrase) and unit not in placed:
                _place_phrase(unit, verb, found)
        self._resolve_object(clause, verb, found)
        self._resolve_recipient(clause, verb, found)
        if left_out and not (found.objects or verb.reflexive):
            found.lost_object |= not verb.is_a(*_NO_OBJECT, VerbClass.SAYING)

    def _turn_active(self, clause: Clause, phrases: list[Phrase], found: Arguments) -> None:
        patients = list(self._subjects.of(clause).phrases)
        if phrases and clause.is_a(VerbClass.GIVING) and not self._grammar.adjectives_follow:
            found.recipients, found.objects = patients, phrases[0].members
        else:
            found.objects = patients
        if _is_endorsement(clause):
            found.place = clause.antecedent
        else:
            found.lost_object = not patients

    def _take_objects(self, clause: Clause, phrases: list[Phrase], found: Arguments) -> None:
        if self._grammar.verb_last:
            cases = [(phrase.words[0].features.case, phrase.members) for phrase in phrases]
            found.recipients = next((members for case, members in cases if case == "Dat"), [])
            found.objects = next((m for case, m in cases if case not in ("Dat", "Gen")), [])
            return
        if not phrases:
            return
        first, appoints = phrases[0], clause.is_a(VerbClass.APPOINTING)
        receives = first.actor or (first.head.has_any(CLITICS) and not first.head.has(Cue.IT))
        # In "nombró perito a Juan", the bare noun is the office, and Juan the object.
        is_office = appoints and first.actor and not first.name
        if len(phrases) > 1 and receives and not (appoints or self._grammar.adjectives_follow):
            found.recipients, found.objects = first.members, phrases[1].members
        elif not (
            is_office and any(p.actor and p.after(Cue.PERSONAL_OBJECT) for p in clause.phrases())
        ):
            found.objects = first.members

    def _take_antecedent(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        """The object or the recipient that a relative stands for."""
        if (
            clause.link is not Link.RELATIVE
            or clause.opener is None
            or clause.opens_with(Cue.WHERE, Cue.WHOSE)
        ):
            return
        meant, preposition = list(antecedents.of_relative(clause)), clause.opener.preposition
        wants_object = not (found.objects or verb.is_a(*_NO_OBJECT))
        if preposition is None:
            is_object = self._subjects.of(clause).written and not (meant and meant[0].is_time)
            if is_object and wants_object:
                # A person's name needs no narrowing, so "Ames that ..." is likelier a misreading.
                is_narrowed = meant and meant[0].is_named_person and not clause.after_comma
                is_lost = not meant or bool(is_narrowed and clause.opens_with(Cue.THAT))
                found.objects, found.lost_object = meant, is_lost
            elif is_object and verb.is_a(VerbClass.LIGHT):
                # "El derecho que hace uso Juan" is not "Juan hizo uso".
                found.lost_object = True
        elif preposition.has(Cue.DATIVE) and meant and meant[0].actor:
            if found.objects or verb.is_a(VerbClass.GIVING):
                found.recipients = meant
            elif preposition.has(Cue.PERSONAL_OBJECT):
                found.objects = meant
        else:
            found.lost_object = wants_object

    def _resolve_object(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        pronouns = [p.head for p in found.objects if p.is_pronoun and not p.opens_with(Cue.NO)]
        if not found.objects:
            pronouns = [clitic for clitic in verb.clitics if clitic.has_any(_ACCUSATIVE)]
        if pronouns:
            is_known = pronouns[0].has_any(_ACCUSATIVE)
            meant = is_known and (
                self._person(pronouns[0], clause) or self._earlier_object(pronouns[0], clause)
            )
            found.objects, found.lost_object = ([meant], False) if meant else ([], True)
        elif not found.objects and verb.has_clitic(Cue.ME):
            found.lost_object = not verb.first_person

    def _resolve_recipient(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        pronouns = [phrase.head for phrase in found.recipients if phrase.is_pronoun]
        if not found.recipients and verb.is_a(VerbClass.GIVING) and not clause.opener:
            pronouns = [c for c in verb.clitics if c.has(Cue.TO_HIM) and not c.features.plural]
        if pronouns:
            person = self._reference.person(pronouns[0], other_than=self._subjects.doers(clause))
            is_personal = not (pronouns[0].has(Cue.ME) or pronouns[0].has(Cue.THEM))
            found.recipients = [person] if person and is_personal else []

    def _person(self, pronoun: Word, clause: Clause) -> Phrase | None:
        """Whom "him" or "her" means. Where such a word may mean a thing too, it cannot be told."""
        if self._grammar.adjectives_follow or not (pronoun.has(Cue.HIM) or pronoun.has(Cue.HER)):
            return None
        person = self._reference.person(pronoun, other_than=self._subjects.doers(clause))
        near = (*clause.continues, *clause.ancestors())
        return person if any(person in other.phrases() for other in near) else None

    def _earlier_object(self, pronoun: Word, clause: Clause) -> Phrase | None:
        """In "bought the mill and sold it", the object of the verb before."""
        sister = next(clause.sisters(), None)
        # The "it" of "thought it safe" stands for what follows.
        if clause.takes_clause or any(phrase.is_predicate for phrase in clause.phrases()[1:2]):
            return None
        if sister is None or self._subjects.doers(sister) != self._subjects.doers(clause):
            return None
        earlier = self.of(sister)
        if (
            len(earlier.objects) != 1
            or earlier.recipients
            or any(p.actor for p in earlier.obliques)
        ):
            return None
        meant = earlier.objects[0]
        if bool(meant.head.features.plural) != pronoun.has(Cue.THEM):
            return None
        if pronoun.has(Cue.IT) or pronoun.has(Cue.THEM):
            return None if meant.actor and pronoun.has(Cue.IT) else meant
        gender = self._reference.sex(meant) if meant.actor else meant.head.features.gender
        return meant if gender is (Sex.FEMALE if pronoun.has(Cue.HER) else Sex.MALE) else None


def _until_stray(units: list[Unit], placed: set[Phrase], found: Arguments) -> list[Unit]:
    """A noun for which the verb has no place shows where the reading went wrong."""
    for index, unit in enumerate(units):
        if is_bare(unit) and unit not in placed:
            # Beside the object, it may be the true one.
            found.lost_object |= index == 0 or is_bare(units[index - 1])
            return units[:index]
    return units


def _place_mark(mark: Mark, found: Arguments) -> None:
    word, preposition = mark.word, mark.preposition
    is_when = preposition is None or (preposition.has(Cue.TIME) and not preposition.has(Cue.AGENT))
    # In "until Ames's return in 1917", the date is the return's.
    is_anothers = any(
        last.after(Cue.PREPOSITION) and not (last.actor or last.name) and mark.start == last.end + 1
        for last in found.obliques[-1:]
    )
    if word.date and is_when and not is_anothers and found.date is None:
        found.date = word.date
    elif word.date or word.has(Cue.ADVERB) or (word.pos == "ADV" and not word.entry.cues):
        found.others.append(mark)


def _place_phrase(phrase: Phrase, verb: Verb, found: Arguments) -> None:
    is_goal = phrase.after(Cue.TOWARDS) and verb.is_a(VerbClass.MOVING)
    is_setting = phrase.after(Cue.AT) and phrase.name_is_place and not (phrase.others or is_goal)
    if phrase.after(Cue.PRICE) and _is_sum(phrase) and not found.amount:
        found.amount = phrase
    elif phrase.after(Cue.DATIVE) and (phrase.actor or phrase.is_pronoun):
        _place_person(phrase, verb, found)
    elif is_setting and not found.place:
        found.place = phrase
    elif not phrase.after(Cue.ACCORDING_TO):
        found.others.append(phrase)


def _place_person(phrase: Phrase, verb: Verb, found: Arguments) -> None:
    """After "a" or "to": a recipient, a personal object, or someone gone to or bought from."""
    may_be_object = phrase.after(Cue.PERSONAL_OBJECT) and not found.objects
    may_receive = phrase.after(Cue.PERSONAL_OBJECT) or verb.is_a(VerbClass.GIVING, VerbClass.SAYING)
    is_told = verb.is_a(VerbClass.SAYING, VerbClass.ASKING) and verb.has_clitic(Cue.TO_HIM)
    taken = [p for p in found.obliques if p.actor and p.after(Cue.PERSONAL_OBJECT)]
    if verb.is_a(VerbClass.TAKING) and may_be_object and taken:
        # "Compró a María a Pedro": the first is who is bought.
        found.objects = taken[0].members
        found.others[found.others.index(taken[0])] = phrase
    elif verb.is_a(VerbClass.TAKING, VerbClass.MOVING) or not may_receive:
        found.others.append(phrase)
    elif found.recipients and may_be_object:
        # "Vendió a María a Pedro": the first is who is sold.
        found.objects, found.recipients = found.recipients, phrase.members
    elif found.recipients:
        found.others.append(phrase)
    elif not may_be_object or verb.is_a(VerbClass.GIVING) or is_told:
        found.recipients = phrase.members
    elif verb.reflexive and verb.is_a(VerbClass.PRONOMINAL):
        found.others.append(phrase)
    else:
        found.objects = phrase.members


def _is_endorsement(clause: Clause) -> bool:
    """Whether it is an imprint such as "Ely, printed by Ames", whose object is the document."""
    parent = clause.parent
    if clause.is_finite or parent is None or parent.verb or parent.parent:
        return False
    return all(phrase.name_is_place for phrase in parent.phrases())


def _is_sum(phrase: Phrase) -> bool:
    if NounClass.SUM in phrase.head.entry.nouns and phrase.of:
        return _is_sum(phrase.of)
    money = any(NounClass.MONEY in word.entry.nouns for word in phrase.words)
    return money and any(
        word.has(Cue.NUMBER) or word.pos == "NUM" or word.text[0].isdigit() for word in phrase.words
    )
