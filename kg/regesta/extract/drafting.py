"""Turns one sentence's clauses into claims, and counts those that give none."""

from collections import Counter
from collections.abc import Iterable, Iterator

from regesta.extract.arguments import ArgumentReader, Arguments
from regesta.extract.chunks import chunks
from regesta.extract.clauses import Clause, Link
from regesta.extract.documents import Skip
from regesta.extract.mentions import Mentions
from regesta.extract.reference import Reference
from regesta.extract.relations import Relation, relations
from regesta.extract.rules import Rules
from regesta.extract.segmentation import TAKES_CLAUSE, clauses
from regesta.extract.stance import Stance, Stances
from regesta.extract.subjects import Subjects, is_grounds
from regesta.extract.units import Form, Mark, Phrase, Verb
from regesta.extract.verb_words import mark_verbs
from regesta.extract.words import DETERMINERS, Word
from regesta.lexicon.sections.grammar import Cue, NounClass, VerbClass
from regesta.lexicon.sections.morphology import PARTICIPLE
from regesta.model.claims import Hold, Modality, Slot
from regesta.model.drafts import ClaimDraft, ParticipantDraft
from regesta.model.grounding import Quote
from regesta.model.identity import EntityType

_LONGEST_QUOTE = 700
_LONGEST_MODIFIER = 240
_LIFE_ROLES = {"birth": "newborn", "baptism": "baptised", "burial": "buried"}


class Sentence:
    """One sentence, read into clauses."""

    def __init__(
        self,
        words: list[Word],
        stance: Stance,
        span: tuple[int, int],
        mentions: Mentions,
        rules: Rules,
    ) -> None:
        mark_verbs(words, rules)
        self._words, self._span, self._mentions, self._rules = words, span, mentions, rules
        self._clauses = clauses(chunks(words, rules), rules)
        self._reference = Reference(self._clauses, rules)
        self._subjects = Subjects(self._reference, rules)
        self._stances = Stances(self._subjects, stance, rules)
        self._arguments = ArgumentReader(self._subjects, self._reference, rules)

    def claims(self, skipped: Counter[str]) -> Iterator[ClaimDraft]:
        for clause in self._clauses:
            said = list(relations(clause, self._subjects, self._reference))
            yield from filter(None, (self._of_relation(relation, clause) for relation in said))
            if clause.verb is None or (
                clause.verb.is_a(VerbClass.COPULA) and any(r.verb for r in said)
            ):
                continue
            found = self._of_verb(clause, clause.verb)
            if isinstance(found, Skip):
                skipped[found.value] += 1
            else:
                yield found

    def _of_verb(self, clause: Clause, verb: Verb) -> ClaimDraft | Skip:
        if verb.is_a(VerbClass.COPULA):
            return Skip.DESCRIPTION
        if verb.lemma is None:
            return Skip.UNKNOWN_VERB
        subject, doers = self._subjects.of(clause), self._subjects.doers(clause)
        found = self._arguments.of(clause)
        life = self._rules.grammar.life_events.get(verb.lemma)
        if life and not doers and (verb.passive or verb.reflexive):
            return self._of_life_event(clause, verb, life, found)
        if problem := self._problem(clause, verb, doers):
            return problem
        stance = self._stances.of(clause)
        content = self._content(clause, verb, found)
        if stance.problem or _is_empty(verb, found, content):
            return stance.problem or Skip.INCOMPLETE
        if not doers and not _is_worth_completing(clause, found):
            return Skip.NO_SUBJECT
        participants = [self._participant(doer, Slot.SUBJECT) for doer in doers]
        if (oneself := verb.oneself) and not self._rules.morphology.pronominal:
            participants.append(ParticipantDraft(slot=Slot.OBJECT, text=oneself.low))
        participants += self._complements(clause, found)
        if subject.first_person and verb.is_a(VerbClass.BEQUEATHING) and verb.tense == "present":
            stance = stance.at_most(Modality.INTENDED)
        return ClaimDraft(
            verb=self._written(verb),
            lemma=self._lemma(verb, verb.lemma),
            content=self._mentions.wording(*content) if content else None,
            date=found.date,
            amount=self._mentions.text_of(found.amount) if found.amount else None,
            negated=stance.negated,
            modality=stance.modality,
            first_person=subject.first_person and not verb.passive,
            participants=self._with_named(
                participants, stance, self._spans(clause, found, doers, content)
            ),
            grounding=self._quote(clause, doers),
            held=None if doers else Hold.NO_SUBJECT,
        )

    def _problem(self, clause: Clause, verb: Verb, doers: tuple[Phrase, ...]) -> Skip | None:
        problem = self._subjects.of(clause).problem
        if verb.passive and not doers:
            return Skip.NO_AGENT
        if any(NounClass.DOCUMENT in d.head.entry.nouns for d in doers) or (
            not doers and verb.is_a(VerbClass.DOCUMENTARY)
        ):
            return Skip.ABOUT_THE_DOCUMENT
        if not all(doer.actor for doer in doers):
            return Skip.THING_AS_SUBJECT
        return None if doers or problem is Skip.NO_SUBJECT else problem

    def _of_life_event(
        self, clause: Clause, verb: Verb, kind: str, found: Arguments
    ) -> ClaimDraft | Skip:
        """A birth, a baptism or a burial, which is told of a person even with no agent."""
        people = found.objects or found.recipients
        stance, grammar = self._stances.of(clause), self._rules.grammar
        has_cause = any(
            isinstance(other, Phrase) and other.after(Cue.AGENT) for other in found.others
        )
        if (
            stance.problem
            or has_cause
            or len(people) != 1
            or people[0].actor is not EntityType.PERSON
        ):
            return stance.problem or Skip.NO_AGENT
        lemma = verb.lemma or ""
        if not verb.is_a(VerbClass.INTRANSITIVE):
            lemma = grammar.passive_lemma.replace(
                "{}", self._rules.morphology.inflect(lemma, PARTICIPLE) or lemma
            )
        rest = Arguments(others=found.others, place=found.place)
        person = self._participant(people[0], Slot.SUBJECT, _LIFE_ROLES.get(kind, "subject"))
        return ClaimDraft(
            kind=kind,
            verb=self._written(verb),
            lemma=lemma,
            date=found.date,
            negated=stance.negated,
            modality=stance.modality,
            participants=self._with_named(
                [person, *self._complements(clause, rest)],
                stance,
                self._spans(clause, rest, (), None),
            ),
            grounding=self._quote(clause, tuple(people)),
        )

    def _of_relation(self, relation: Relation, clause: Clause) -> ClaimDraft | None:
        noun, person = relation.noun, relation.person
        if noun and person.name and not noun.head.entry.plural:
            self._mentions.note_sex(person.name, noun.head.entry.sex)
        stance = (
            self._stances.of(clause) if relation.verb else _of_aside(self._stances.frame(clause))
        )
        if stance.problem or (
            stance.negated and relation.verb and not relation.verb.is_a(VerbClass.COPULA)
        ):
            return None
        slot = Slot.OBLIQUE if relation.other_role == "place" else Slot.OBJECT
        participants = [self._participant(person, Slot.SUBJECT, relation.role)]
        participants += [
            self._participant(other, slot, relation.other_role) for other in relation.others
        ]
        spans = [(noun.start, noun.end)] if noun and noun is not person else []
        copula = relation.verb if relation.verb and relation.verb.is_a(VerbClass.COPULA) else None
        found = self._arguments.of(clause) if copula else Arguments()
        return ClaimDraft(
            kind=relation.kind,
            term=self._term(noun, whole=relation.whole_term) if noun else None,
            date=found.date,
            negated=stance.negated,
            modality=stance.modality,
            participants=self._with_named(participants, stance, spans),
            grounding=self._quote(clause, (person, *relation.others)),
        )

    def _term(self, noun: Phrase, *, whole: bool) -> str:
        words = [w for w in noun.words if not w.has_any(DETERMINERS)] or noun.words
        if noun.name:
            return noun.head.text
        term = self._mentions.wording(words[0].start, noun.end if whole else noun.words[-1].end)
        return term[0].lower() + term[1:] if words[0] is self._words[0] else term

    def _complements(self, clause: Clause, found: Arguments) -> Iterator[ParticipantDraft]:
        for phrase in found.objects:
            yield self._participant(phrase, Slot.OBJECT, end=_with_modifier(phrase, clause))
        for phrase in found.recipients:
            yield self._participant(phrase, Slot.RECIPIENT)
        for other in found.others:
            preposition = other.preposition.low if other.preposition else None
            if isinstance(other, Mark):
                yield ParticipantDraft(
                    slot=Slot.OBLIQUE, text=other.word.text, preposition=preposition
                )
            elif all(member.name for member in other.members):
                yield from (self._participant(member, Slot.OBLIQUE) for member in other.members)
            else:
                end = _with_modifier(other, clause) or other.members[-1].end
                yield self._participant(other, Slot.OBLIQUE, end=end)
        if found.place:
            yield self._participant(found.place, Slot.OBLIQUE, "place")

    def _participant(
        self, phrase: Phrase, slot: Slot, role: str | None = None, end: int | None = None
    ) -> ParticipantDraft:
        text = self._mentions.text_of(phrase, end)
        first = phrase.words[0]
        if replacement := self._rules.grammar.under_negation.get(first.low):
            text = replacement + text[len(first.text) :]
        governed = slot is Slot.OBLIQUE or (
            slot is Slot.OBJECT and not role and phrase.after(Cue.PERSONAL_OBJECT)
        )
        is_one = phrase.name or not (end and end > phrase.end and phrase.others)
        # A role in which someone acts is no second person, and nor is a mere noun of trade.
        is_someone = (
            phrase.name
            or ((slot is not Slot.OBLIQUE or not phrase.after(Cue.AS))
            and (slot is Slot.SUBJECT or first.has_any(DETERMINERS) or phrase.of))
        )
        return ParticipantDraft(
            role=role,
            slot=slot,
            text=phrase.name.text if phrase.name and role == "place" else text,
            mention=self._mentions.key(phrase) if is_one and is_someone else None,
            preposition=phrase.preposition.low if phrase.preposition and governed else None,
        )

    def _with_named(
        self, participants: list[ParticipantDraft], stance: Stance, spans: Iterable[tuple[int, int]]
    ) -> tuple[ParticipantDraft, ...]:
        """Adds the speaker, and whoever is only named within the claim's words."""
        if stance.modality is not Modality.ASSERTED:
            participants += [
                self._participant(p, Slot.OBLIQUE, "speaker").model_copy(
                    update={"preposition": None, "mention": self._mentions.key(p)}
                )
                for p in stance.speakers
            ]
        present = {participant.mention for participant in participants}
        for start, end in spans:
            for word in self._words:
                if word.name and start <= word.start < end and word.name.key not in present:
                    present.add(word.name.key)
                    participants.append(
                        ParticipantDraft(role="named", text=word.name.text, mention=word.name.key)
                    )
        return tuple(participants)

    def _spans(
        self,
        clause: Clause,
        found: Arguments,
        doers: tuple[Phrase, ...],
        content: tuple[int, int] | None,
    ) -> list[tuple[int, int]]:
        phrases = [
            *doers,
            *found.objects,
            *found.recipients,
            *(m for o in found.others if isinstance(o, Phrase) for m in o.members),
        ]
        spans = [
            (p.start, (p not in doers and _with_modifier(p, clause)) or p.end) for p in phrases
        ]
        return spans + ([content] if content else [])

    def _content(self, clause: Clause, verb: Verb, found: Arguments) -> tuple[int, int] | None:
        """The stretch of the clauses that complete the verb."""
        following = [c for c in clause.children if c.start >= verb.end]
        needed = [
            c for c in following if c.link is Link.COMPLEMENT or is_grounds(c) or _is_asked(c, verb)
        ]
        if not (needed or found.objects or found.recipients):
            needed = [
                c
                for c in following
                if c.verb
                and not c.after_comma
                and c.link is not Link.RELATIVE
                and (c.verb.form is not Form.PARTICIPLE or not c.antecedent)
            ]
        if not needed:
            return None
        first = needed[0]
        opens = first.opener is not None and first.opener.word.is_punctuation
        start = first.opener.end if opens and first.opener else first.start
        end = max(
            child.end
            for child in following
            if child is first or first in _chain(child) or child in needed
        )
        return (start, end) if end > start else None

    def _written(self, verb: Verb) -> str:
        words = (w for w in self._words if verb.start <= w.start < verb.end and w.start < w.end)
        kept = [
            w.text.lower()
            for w in words
            if w.verb is not None
            or (w.has_any(_IN_VERB)
            and (w is not verb.oneself or self._rules.morphology.pronominal))
            or w is verb.head
            or w is verb.particle
        ]
        return " ".join(kept).replace(" -", "-")

    def _lemma(self, verb: Verb, lemma: str) -> str:
        accusative = any(
            clitic.has(Cue.HIM) or clitic.has(Cue.HER) or clitic.has(Cue.THEM)
            for clitic in verb.clitics
        )
        if verb.reflexive and not (accusative and verb.is_a(VerbClass.GIVING)):
            lemma = self._rules.morphology.with_pronoun(lemma)
        return f"{lemma} {verb.particle.low}" if verb.particle else lemma

    def _quote(self, clause: Clause, people: tuple[Phrase, ...]) -> Quote:
        start, end = self._span
        if end - start > _LONGEST_QUOTE:
            frames = [clause, *clause.ancestors()]
            frames += [sister for frame in frames for sister in _chain(frame)]
            start = min(
                [
                    *(frame.start for frame in frames if frame.start),
                    *(p.start for p in people),
                    clause.start,
                ]
            )
            start = max(start, self._span[0])
            end = max(
                clause.end,
                *(person.end for person in people),
                *(f.verb.end for f in frames if f.verb),
                start + 1,
            )
        return Quote(quote=self._mentions.slice(start, end), start=start, end=end)


_IN_VERB = frozenset({Cue.REFLEXIVE, Cue.LINK, Cue.SHALL, Cue.MIGHT})


def _chain(clause: Clause) -> list[Clause]:
    """The clauses that it is coordinated with, back to the first."""
    earlier = []
    while clause.continues:
        clause = clause.continues[0]
        earlier.append(clause)
    return earlier


def _of_aside(frame: Stance) -> Stance:
    """An apposition holds whatever becomes of its clause, but within a report it is reported."""
    said = frame.modality is Modality.REPORTED or bool(frame.speakers) or frame.problem is not None
    return Stance(Modality.REPORTED, frame.speakers) if said else Stance()


def _is_asked(child: Clause, verb: Verb) -> bool:
    is_infinitive = child.verb is not None and child.verb.form is Form.INFINITIVE
    return is_infinitive and verb.is_a(*TAKES_CLAUSE) and not child.after_comma


def _with_modifier(phrase: Phrase, clause: Clause) -> int | None:
    """Where a thing's phrase ends with the relative or the participle that narrows it."""
    if phrase.actor is EntityType.PERSON and phrase.name:
        return None
    for child in clause.children:
        is_modifier = child.link is Link.RELATIVE or (
            child.verb
            and (
                child.verb.form is Form.PARTICIPLE
                or (child.verb.preposition
                and child.verb.preposition.has(Cue.OF)
                and not is_grounds(child))
            )
        )
        if (
            child.antecedent
            and phrase is child.antecedent.members[-1]
            and is_modifier
            and not child.after_comma
        ):
            end = child.first_pause
            return end if child.verb and end - phrase.end <= _LONGEST_MODIFIER else None
    return None


def _is_empty(verb: Verb, found: Arguments, content: object) -> bool:
    """Whether the claim would end at its verb, or lose what the verb is done to."""
    if found.lost_object and not (content and verb.is_a(VerbClass.SAYING)):
        return True
    if found.objects or content:
        return False
    if verb.is_a(VerbClass.TAKING):
        return True
    if verb.is_a(VerbClass.SAYING) and not verb.is_a(VerbClass.INTRANSITIVE):
        return not (verb.is_a(VerbClass.ACCUSING) and found.others) and not any(
            isinstance(o, Phrase) and o.actor for o in found.others
        )
    stands_alone = (
        verb.is_a(VerbClass.INTRANSITIVE) or (verb.reflexive and verb.is_a(VerbClass.MARRYING))
    )
    return not (
        stands_alone
        or found.others
        or found.recipients
        or found.place
        or found.date
        or found.amount
    )


def _is_worth_completing(clause: Clause, found: Arguments) -> bool:
    """Whether a person who supplies the subject would have a claim worth keeping."""
    phrases = [
        *found.objects,
        *found.recipients,
        *(o for o in found.others if isinstance(o, Phrase)),
    ]
    is_specific = (
        found.date
        or found.amount
        or found.place
        or any(p.name for top in phrases for p in top.within())
    )
    return clause.is_finite and clause.link is Link.MAIN and bool(is_specific or found.objects)
