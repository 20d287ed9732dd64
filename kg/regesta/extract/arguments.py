"""Sorts what surrounds a verb into object, recipient, place, date and other complements."""

from dataclasses import dataclass, field
from itertools import takewhile

from regesta.extract.clauses import Clause, Link
from regesta.extract.reference import Reference
from regesta.extract.rules import CLITICS, Rules
from regesta.extract.subjects import Subjects, agent_of, antecedent_of
from regesta.extract.units import Mark, Phrase, Unit, Verb, is_bare, is_mark
from regesta.extract.words import CONJUNCTIONS, DETERMINERS, PREPOSITIONS, Word
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.model.dates import HistoricalDate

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
    """It has an object that is only a pronoun, so the claim would say too little."""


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
        subject = self._subjects.of(clause)
        taken = (subject.written, agent_of(clause) if verb.passive else None)
        whole = self._grammar.verb_last
        units = [u for u in _complements(clause, whole=whole) if u not in taken]
        fronted = (
            []
            if whole
            else [
                u for u in _fronted(clause, subject.written) if u not in taken and _is_kept(u, verb)
            ]
        )
        if _is_endorsement(clause) and clause.antecedent:
            found.place = clause.antecedent
        bare = [u for u in units + fronted if isinstance(u, Phrase) and u.is_bare]
        if verb.passive:
            self._turn_active(list(subject.phrases), bare, verb, found)
            # An imprint or an endorsement, "Printed by Ames for Cole", is of the document itself.
            found.lost_object &= not _is_endorsement(clause)
        else:
            marked = any(p.actor and p.after(Cue.PERSONAL_OBJECT) for p in clause.phrases())
            self._take_objects(bare, verb, found, has_personal_object=marked)
            self._take_antecedent(clause, verb, found)
        placed = {*found.objects, *found.recipients}
        for unit in units + fronted:
            if unit not in placed and not isinstance(unit, Verb):
                self._place(unit, verb, found)
        self._resolve_pronouns(clause, verb, found)
        left_out = any(is_bare(unit) and unit not in (*units, *taken) for unit in clause.after)
        if left_out and not found.objects and not verb.is_a(*_NO_OBJECT, VerbClass.SAYING):
            found.lost_object |= not verb.reflexive

    def _turn_active(
        self, patients: list[Phrase], bare: list[Phrase], verb: Verb, found: Arguments
    ) -> None:
        if bare and verb.is_a(VerbClass.GIVING) and not self._grammar.adjectives_follow:
            found.recipients, found.objects = patients, bare[0].members
        else:
            found.objects = patients
        found.lost_object = not patients

    def _take_objects(
        self, bare: list[Phrase], verb: Verb, found: Arguments, *, has_personal_object: bool
    ) -> None:
        if not bare:
            return
        first = bare[0]
        receives = first.actor or (first.head.has_any(CLITICS) and not first.head.has(Cue.IT))
        if self._grammar.verb_last:
            datives = [phrase for phrase in bare if phrase.words[0].features.case == "Dat"]
            found.recipients = datives[0].members if datives else []
            found.objects = next(
                (p.members for p in bare if p.words[0].features.case not in ("Dat", "Gen")), []
            )
        elif (
            len(bare) > 1
            and receives
            and not (verb.is_a(VerbClass.APPOINTING) or self._grammar.adjectives_follow)
        ):
            found.recipients, found.objects = first.members, bare[1].members
        elif not (
            verb.is_a(VerbClass.APPOINTING)
            and first.actor
            and not first.name
            and has_personal_object
        ):
            found.objects = first.members

    def _take_antecedent(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        """The object or the recipient that a relative stands for."""
        opener, subject = clause.opener, self._subjects.of(clause)
        if clause.link is not Link.RELATIVE or opener is None or opener.word.has(Cue.WHERE):
            return
        meant = list(antecedent_of(clause).phrases)
        if subject.written is None and not opener.preposition:
            return
        if opener.preposition is None and not found.objects:
            is_setting = bool(meant) and meant[0].is_time
            if not is_setting and not verb.is_a(*_NO_OBJECT):
                found.objects, found.lost_object = meant, not meant
        elif opener.preposition and opener.preposition.has(Cue.DATIVE) and meant and meant[0].actor:
            if found.objects or verb.is_a(VerbClass.GIVING):
                found.recipients = meant
            elif opener.preposition.has(Cue.PERSONAL_OBJECT):
                found.objects = meant
        elif opener.preposition and not found.objects and not verb.is_a(*_NO_OBJECT):
            found.lost_object = True

    def _place(self, unit: Phrase | Mark, verb: Verb, found: Arguments) -> None:
        if isinstance(unit, Mark):
            preposition = unit.preposition
            is_when = (
                preposition is None or (preposition.has(Cue.TIME) and not preposition.has(Cue.AGENT))
            )
            # In "until Ames's return in 1917", the date is the return's.
            last = found.others[-1] if found.others else None
            is_others = (
                isinstance(last, Phrase)
                and last.after(Cue.PREPOSITION)
                and not (last.actor or last.name)
                and 0 < unit.start - last.end < 2
            )
            if unit.word.date and is_when and not is_others and found.date is None:
                found.date = unit.word.date
            elif (
                unit.word.date
                or unit.word.has(Cue.ADVERB)
                or (unit.word.pos == "ADV" and not unit.word.entry.cues)
            ):
                found.others.append(unit)
        elif unit.after(Cue.DATIVE) and (unit.actor or unit.is_pronoun) and not unit.name_is_place:
            self._place_person(unit, verb, found)
        elif _is_setting(unit, verb) and not found.place:
            found.place = unit
        elif not unit.after(Cue.ACCORDING_TO):
            found.others.append(unit)
        if (
            isinstance(unit, Phrase)
            and unit.after(Cue.PRICE)
            and _is_sum(unit)
            and not found.amount
        ):
            found.amount = unit
            found.others = [other for other in found.others if other is not unit]

    def _place_person(self, phrase: Phrase, verb: Verb, found: Arguments) -> None:
        """After "a" or "to": a recipient, a personal object, or someone spoken to or bought from."""
        marked = phrase.after(Cue.PERSONAL_OBJECT)
        if verb.is_a(VerbClass.TAKING, VerbClass.MOVING) or (
            not marked and not verb.is_a(VerbClass.GIVING, VerbClass.SAYING)
        ):
            found.others.append(phrase)
        elif found.recipients and marked and not found.objects:
            found.objects, found.recipients = found.recipients, phrase.members
        elif found.recipients:
            found.others.append(phrase)
        elif found.objects or not marked or verb.is_a(VerbClass.GIVING) or (verb.is_a(VerbClass.SAYING, VerbClass.ASKING) and any(
            c.has(Cue.TO_HIM) for c in verb.clitics
        )):
            found.recipients = phrase.members
        elif verb.reflexive and verb.is_a(VerbClass.PRONOMINAL):
            found.others.append(phrase)
        else:
            found.objects = phrase.members

    def _resolve_pronouns(self, clause: Clause, verb: Verb, found: Arguments) -> None:
        doers = list(self._subjects.doers(clause))
        standing = [p.head for p in found.objects if p.is_pronoun and not p.opens_with(Cue.NO)]
        leaning = [clitic for clitic in verb.clitics if clitic.has_any(_ACCUSATIVE)]
        if pronouns := standing or (leaning if not found.objects else []):
            found.objects = self._object_meant(pronouns[0], clause, doers)
            found.lost_object = not found.objects
        elif not found.objects and any(clitic.has(Cue.ME) for clitic in verb.clitics):
            found.lost_object = not verb.first_person
        datives = [p.head for p in found.recipients if p.is_pronoun]
        if not found.recipients and verb.is_a(VerbClass.GIVING) and not clause.opener:
            datives = [
                clitic
                for clitic in verb.clitics
                if clitic.has(Cue.TO_HIM) and not clitic.features.plural
            ]
        if datives:
            person = (
                self._reference.person(datives[0], other_than=doers)
                if not datives[0].has(Cue.ME)
                else None
            )
            found.recipients = [person] if person else []

    def _object_meant(self, pronoun: Word, clause: Clause, doers: list[Phrase]) -> list[Phrase]:
        """In "bought the mill and sold it", the object of the verb before."""
        if not pronoun.has_any(_ACCUSATIVE):
            return []
        if pronoun.has(Cue.HIM) or pronoun.has(Cue.HER):
            person = self._reference.person(pronoun, other_than=doers)
            near = [*clause.continues, *clause.ancestors()]
            if (
                person
                and not self._grammar.adjectives_follow
                and any(person in c.phrases() for c in near)
            ):
                return [person]
        sister = clause.continues[0] if clause.continues else None
        if sister is None or list(self._subjects.doers(sister)) != doers or pronoun.has(Cue.ME):
            return []
        earlier = self.of(sister)
        if (
            len(earlier.objects) != 1
            or earlier.recipients
            or any(isinstance(o, Phrase) and o.actor for o in earlier.others)
        ):
            return []
        meant = earlier.objects[0]
        if pronoun.has(Cue.IT):
            return [] if meant.actor or meant.head.features.plural else [meant]
        if pronoun.has(Cue.THEM):
            return [meant] if meant.head.features.plural else []
        gender = self._reference.sex(meant) if meant.actor else meant.head.features.gender
        wanted = "female" if pronoun.has(Cue.HER) else "male"
        return [meant] if gender == wanted and not meant.head.features.plural else []


def _complements(clause: Clause, *, whole: bool) -> list[Unit]:
    """What follows the verb, as far as it can be trusted to belong to it."""
    kept: list[Unit] = list(clause.before) if whole else []
    embedded = clause.link in (Link.RELATIVE, Link.NON_FINITE) and clause.antecedent is not None
    set_off = False
    for unit in clause.after:
        if isinstance(unit, Mark) and unit.is_comma:
            set_off = (bool(kept) or clause.link is not Link.MAIN) and not unit.closes_aside
            if set_off and embedded:
                break
        elif whole and is_mark(unit, frozenset({Cue.NOT})):
            continue
        elif isinstance(unit, Mark) and (
            unit.word.has_any(CONJUNCTIONS | {Cue.NOT}) or unit.word.has_any(PREPOSITIONS)
        ):
            break
        elif set_off and isinstance(unit, Phrase) and not unit.preposition:
            gives = clause.verb and clause.verb.is_a(VerbClass.GIVING) and clause.link is Link.MAIN
            if (
                gives
                and unit.words[0].has_any(DETERMINERS)
                and not (unit.actor or any(map(is_bare, kept)))
            ):
                kept.append(unit)
            elif not unit.actor:
                break
        elif not (set_off and isinstance(unit, Mark) and not unit.word.date):
            kept.append(unit)
    return kept


def _is_endorsement(clause: Clause) -> bool:
    """Whether the sentence is only a participle, after a place at most."""
    parent = clause.parent
    if clause.is_finite or parent is None or parent.verb or parent.parent:
        return False
    return all(phrase.name_is_place for phrase in parent.phrases())


def _fronted(clause: Clause, subject: Phrase | None) -> list[Unit]:
    """What stands before the verb, except what follows the subject and so describes it."""
    start = clause.before.index(subject) if subject in clause.before else len(clause.before)
    own = takewhile(
        lambda unit: isinstance(unit, Phrase) and not unit.after(Cue.DATIVE), clause.before[start:]
    )
    attached = list(own)
    return [unit for unit in clause.before if unit not in attached]


def _is_kept(unit: Unit, verb: Verb) -> bool:
    """Of what stands before the verb: a date, a place, a person, or an object."""
    if isinstance(unit, Mark):
        return unit.word.date is not None
    if not isinstance(unit, Phrase) or unit.is_pronoun:
        return False
    if unit.is_bare:
        return any(clitic.has_any(_ACCUSATIVE) for clitic in verb.clitics)
    is_person = unit.actor is not None and not (
        unit.after(Cue.PURPOSE) and not unit.after(Cue.DATIVE)
    )
    return unit.preposition is not None and (
        is_person or (unit.after(Cue.AT) and unit.name_is_place)
    )


def _is_setting(phrase: Phrase, verb: Verb) -> bool:
    is_goal = phrase.after(Cue.TOWARDS) and verb.is_a(VerbClass.MOVING)
    return phrase.after(Cue.AT) and phrase.name_is_place and not (phrase.others or is_goal)


def _is_sum(phrase: Phrase) -> bool:
    if NounClass.SUM in phrase.head.entry.nouns and phrase.of:
        return _is_sum(phrase.of)
    money = any(NounClass.MONEY in word.entry.nouns for word in phrase.words)
    return money and any(
        w.has(Cue.NUMBER) or w.pos == "NUM" or w.text[0].isdigit() for w in phrase.words
    )
