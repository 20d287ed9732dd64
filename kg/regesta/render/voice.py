"""Chooses a statement's subject and verb: the source's own, an inverse, or its kind's wording."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from regesta.lexicon.conjugation import conjugate
from regesta.lexicon.sections.morphology import Morphology
from regesta.lexicon.sections.verbs import Verb, Verbs
from regesta.lexicon.sections.writing import Writing
from regesta.lexicon.template import Blank, parse, predicate
from regesta.model.claims import Modality, Slot
from regesta.model.identity import Sex
from regesta.model.vocabulary import STATEMENT
from regesta.render.context import denies, is_cut_short, leans
from regesta.render.dossier import Page
from regesta.render.pieces import NEUTRAL, Traits, expand
from regesta.render.statement import OTHER, PLACE, Parties, Party, Statement, Voice

LONG_PHRASE = 8
"""Words after which a reader takes whatever follows a phrase to be part of it."""

_NO_ENTRY = Verb()
_TERMS = frozenset({"term", "title", "their_term"})


def voiced(statement: Statement, page: Page) -> Statement:
    """The statement with its wording, or with none if no rule can word it truthfully."""
    writing = page.writing(statement.lead.language)
    voice = _Chooser(statement, page, writing).choose() if writing else None
    return replace(statement, voice=voice)


def tally_voice(statement: Statement, page: Page) -> Voice | None:
    """How many appearances like this one are worded together, if the lexicon says."""
    writing = page.writing(statement.lead.language)
    me = next((party for party in statement.parties if party.is_(page.entity)), None)
    if writing is None or me is None or not page.recentres:
        return None
    tallies = writing.tallies
    wordings = tallies.get(f"{statement.lead.kind}.{me.role}") or tallies.get(me.role, ())
    alone = replace(statement, parties=(me,), terms=())
    return _Chooser(alone, page, writing).first(wordings, me)


def inverses(verb: Verb, role: str, slot: Slot, preposition: str | None) -> tuple[str, ...]:
    """How the verb reads from the page of someone who is not its subject."""
    keys = [role, preposition if slot is Slot.OBLIQUE else slot.value]
    return next((verb.inverse[key] for key in keys if key in verb.inverse), ())


def traits(parties: Parties) -> Traits:
    entity = parties[0].entity
    return Traits(entity.sex if entity else None, len(parties) > 1)


def is_long(parties: Iterable[Party]) -> bool:
    return any(not p.is_person and p.text.count(" ") >= LONG_PHRASE for p in parties)


@dataclass
class _Chooser:
    statement: Statement
    page: Page
    writing: Writing

    def __post_init__(self) -> None:
        self.claim, self.parties = self.statement.lead, self.statement.parties
        self.lexicon = self.page.lexicon(self.claim.language)
        self.subjects = tuple(p for p in self.parties if p.slot is Slot.SUBJECT)
        centre = self.page.entity if self.page.recentres else None
        mine = [p for p in self.parties if p.is_(centre) and p.role != PLACE]
        self.me = next((p for p in mine if p.slot is Slot.SUBJECT), mine[0] if mine else None)

    def choose(self) -> Voice | None:
        claim = self.claim
        if claim.first_person and not self._is_formula():
            return None
        if claim.negated and any(denies(party, self.writing) for party in self.parties):
            return None
        if self._acts_on_itself() or any(is_cut_short(p, self.writing) for p in self.parties):
            return None
        direct = next((p.text for p in self.parties if p.slot is Slot.OBJECT), None)
        verb = self.lexicon[Verbs].find(claim.lemma, direct) or _NO_ENTRY
        if verb.by_kind or not (claim.verb or claim.lemma):
            return None if claim.text or claim.content else self._by_kind()
        if not (claim.content or self._roles_fit(verb)):
            return self._by_kind()
        if own := self._own_verb(verb):
            return self._inverse(verb) or own
        # With no lemma, a kind that someone chose still says what happened.
        return self._by_kind() if not (claim.lemma or claim.content or claim.text) else None

    def _roles_fit(self, verb: Verb) -> bool:
        """Someone who gives only roles leaves the slots to a default, under which a seller is the
        subject of "acquired". So a verb is trusted with a role only if the lexicon pairs them."""
        vocabulary, roles = self.page.vocabulary, {party.role for party in self.subjects}
        kind = vocabulary.kinds.get(self.claim.kind)
        if kind is None or roles <= {Slot.SUBJECT.value}:
            return True
        expected = verb.roles.get(Slot.SUBJECT) or vocabulary.role_for(kind, Slot.SUBJECT)
        return verb.kind == kind.name and roles == {expected}

    def _acts_on_itself(self) -> bool:
        """As when two namesakes have been taken for one: "Abadía sued Abadía" would be nonsense."""
        acting = {party.entity.id for party in self.subjects if party.entity}
        others = (p for p in self.parties if p.slot in (Slot.OBJECT, Slot.RECIPIENT))
        return any(party.is_person and party.key in acting for party in others)

    def _is_formula(self) -> bool:
        return (self.claim.verb or "").lower() in self.writing.formulas

    def _own_verb(self, verb: Verb) -> Voice | None:
        claim, lemma = self.claim, self.claim.lemma
        if not (lemma and self.subjects and conjugate(lemma, self.lexicon)):
            return None
        rest = tuple(p for p in self.parties if p.slot is not Slot.SUBJECT)
        has_object = any(p.slot is Slot.OBJECT for p in rest)
        whole = {
            "object": has_object or claim.content or claim.amount or claim.term,
            "complement": rest or claim.content or claim.amount or claim.term,
            "nothing": True,
        }
        takes = verb.takes
        if takes == "object" and self.lexicon[Morphology].without_pronoun(lemma) != lemma:
            takes = "complement"  # The reflexive pronoun is its object.
        if not (whole[takes] or (claim.date and claim.kind != STATEMENT and takes != "object")):
            return None
        return Voice(self.subjects, lemma, extras=rest, own_verb=True)

    def _inverse(self, verb: Verb) -> Voice | None:
        me = self.me
        if me is None or me.slot is Slot.SUBJECT or not self._can_turn():
            return None
        wordings = inverses(verb, me.role, me.slot, me.preposition)
        if not wordings and me.slot is Slot.OBLIQUE and me.role not in verb.roles.values():
            # The verb says nothing of a witness or a godparent; their role does.
            wordings = self._wordings(me.role)
        return self.first(wordings, me)

    def _can_turn(self) -> bool:
        """What one party meant to do is not what the other meant, and "his" would change hands."""
        if self.claim.modality in (Modality.INTENDED, Modality.CONDITIONAL):
            return False
        if self.writing.declines and not all(party.is_person for party in self.subjects):
            return False
        return not any(leans(party, self.writing) for party in self.parties)

    def _by_kind(self) -> Voice | None:
        for party in self._candidates():
            if voice := self.first(self._wordings(party.role), party):
                turned = party is self.me and party.slot is not Slot.SUBJECT
                return replace(voice, revoiced=turned)
        return None

    def _candidates(self) -> Iterator[Party]:
        if self.me and (self.me.slot is Slot.SUBJECT or self._can_turn()):
            yield self.me
        yield from self.subjects
        for role in self.writing.kinds.get(self.claim.kind, ()):
            yield from (party for party in self.parties if party.role == role)

    def _wordings(self, role: str) -> tuple[str, ...]:
        kind, writing = self.claim.kind, self.writing
        if own := writing.kinds.get(kind, {}).get(role):
            return own
        event = writing.events.get(kind, "{event}")
        return tuple(wording.replace("{event}", event) for wording in writing.roles.get(role, ()))

    def first(self, wordings: Iterable[str], subject: Party) -> Voice | None:
        """The first of the wordings that applies, with this party as its subject."""
        others = tuple(party for party in self.parties if party is not subject)
        values = self._values(others)
        known = {name: traits(parties) for name, parties in values.items()}
        known |= dict.fromkeys(self._details(subject), NEUTRAL) | {"self": traits((subject,))}
        for wording in wordings:
            lemma, template = predicate(wording)
            template, _, closing = template.partition("…")
            tokens = expand(parse(template.strip()), known)
            if tokens is None or conjugate(lemma, self.lexicon) is None:
                continue
            voice = Voice((subject,), lemma, tuple(tokens), closing.strip(), values, revoiced=True)
            if placed := self._with_the_rest(voice, others):
                return placed
        return None

    def _values(self, parties: Parties) -> dict[str, Parties]:
        """The parties by role and by slot. A person as object is `person`, having own grammar."""
        values: dict[str, Parties] = defaultdict(tuple)
        for party in parties:
            role = self.page.vocabulary.roles.get(party.role)
            names = {party.role, role.counts_as if role else party.role, party.slot.value}
            if party.slot is Slot.OBJECT and (party.is_person or party.preposition):
                names = names - {"object"} | {"person"}
            for name in names:
                values[name] += (party,)
        return dict(values)

    def _details(self, subject: Party) -> Iterator[str]:
        if self.claim.amount:
            yield "amount"
        if self.statement.terms and not self._term_is_a_verb():
            # The source's word is said of the source's subject: "widow" is not said of the husband.
            if self.subjects and subject not in self._bearers():
                yield "their_term"
            else:
                yield from ["term"] if self.statement.terms[0].islower() else ["term", "title"]
        conjugation = conjugate(self.claim.lemma, self.lexicon) if self.claim.lemma else None
        if conjugation and (forms := conjugation.participle):
            sex: Sex | None = subject.entity.sex if subject.entity else None
            if sex or forms[0] == forms[1]:
                yield "participle"

    def _term_is_a_verb(self) -> bool:
        """ "Married" cannot stand where "wife" does, and the kind's own verb says as much."""
        kind = self.page.vocabulary.kinds.get(self.claim.kind)
        analyses = self.lexicon[Morphology].analyses(self.statement.terms[0])
        return bool(kind and not kind.has_term and any(a.form == "participle" for a in analyses))

    def _bearers(self) -> Parties:
        """Of whom the term is said. Of two spouses who are both subjects, there is no telling."""
        kind = self.page.vocabulary.kinds.get(self.claim.kind)
        roles = [party.role for party in self.subjects]
        role = next((role for role in (kind.core if kind else ()) if role in roles), roles[0])
        mutual = any(f"{{{role}}}" in wording for wording in self._wordings(role))
        bearers = tuple(party for party in self.subjects if party.role == role)
        return () if mutual and len(bearers) > 1 else bearers

    def _with_the_rest(self, voice: Voice, others: Parties) -> Voice | None:
        """Find a place for those whom the template leaves out; None if one of them has none."""
        blanks = [token.name for token in voice.tokens if isinstance(token, Blank)]
        if any(is_long(voice.values.get(name, ())) for name, _ in pairwise(blanks)):
            return None
        kind = self.page.vocabulary.kinds.get(self.claim.kind)
        if kind and kind.has_term and self.statement.terms and _TERMS.isdisjoint(blanks):
            return None
        used = [party for name in blanks for party in voice.values.get(name, ())]
        left = [party for party in others if party not in used]
        me = voice.subject[0]
        companions = tuple(p for p in left if (p.role, p.slot) == (me.role, me.slot))
        extras = tuple(party for party in left if party not in companions)
        if all(self._can_follow(party) for party in extras):
            return replace(voice, extras=extras, companions=companions)
        return None

    def _can_follow(self, party: Party) -> bool:
        if party.slot in (Slot.SUBJECT, Slot.OBJECT) and (self.claim.lemma or party.preposition):
            return False
        return bool(party.preposition or party.role in (*self.writing.complements, OTHER))
