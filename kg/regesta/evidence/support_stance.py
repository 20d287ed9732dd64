"""Whether a quote affirms or denies a verb, and whether it asserts it or only reports it."""

from dataclasses import dataclass

from regesta.evidence.support_quote import Quote
from regesta.lexicon.sections.morphology import GERUND, INFINITIVE, PARTICIPLE
from regesta.model.claims import Modality


@dataclass(frozen=True)
class Predicate:
    """A verb or a term in a quote, with the auxiliaries, pronouns and negations before it."""

    quote: Quote
    head: int
    start: int

    @classmethod
    def at(cls, quote: Quote, head: int) -> "Predicate":
        w = quote.words
        fillers = w.object_pronouns | w.negations
        helpers = w.copulas | w.perfect | w.auxiliaries | w.modals
        start = head
        while not quote.is_name(start - 1):
            before = start - 1
            governed = quote.forms(start) & {INFINITIVE, GERUND} or not quote.forms(start)
            governs = quote.among(before, w.wishes | w.denying_verbs) and quote.is_verb(before)
            if not (
                quote[before] in fillers
                or quote.is_adverb(before)
                or quote.among(before, helpers)
                or (quote[before] in w.infinitive_marks and governed)
                or (quote[before] in w.complementisers and quote.among(before - 1, w.perfect))
                or (governs and governed)
            ):
                break
            start = before
        return cls(quote, head, start)

    @property
    def helpers(self) -> range:
        return range(self.start, self.head)

    def _helped_by(self, verbs: frozenset[str]) -> bool:
        return any(self.quote.among(index, verbs) for index in self.helpers)

    @property
    def is_passive(self) -> bool:
        """A participle after "be", or one with no auxiliary that an agent follows."""
        q, w = self.quote, self.quote.words
        forms = q.forms(self.head)
        if forms and PARTICIPLE not in forms:
            return False
        for index in reversed(self.helpers):
            if q.among(index, w.copulas | w.perfect):
                return q.among(index, w.copulas)
        return forms == {PARTICIPLE} or q[self.head + 1] in w.agent and PARTICIPLE in forms

    def is_negated(self, subject: int | None) -> bool:
        q, w = self.quote, self.quote.words
        places = [i for i in self.helpers if q[i] in w.negations or q.among(i, w.denying_verbs)]
        if q[self.head + 1] in w.negative_determiners:
            places.append(self.head + 1)
        if subject is not None:
            before = q.lead(subject, listed=False).start - 1
            places += [before] if q[before] in w.negative_determiners else []
        return any(not q.phrase_at(index, w.not_negations) for index in places)

    def modalities(self) -> set[Modality]:
        """Every way in which the quote holds back from asserting it. Empty if it is asserted."""
        found = {
            Modality.REPORTED: self._is_reported(),
            Modality.CONDITIONAL: self._is_conditional(),
            Modality.INTENDED: self._is_intended(),
        }
        return {modality for modality, holds in found.items() if holds}

    def _earlier(self) -> range:
        return range(self.quote.sentence(self.head).start, self.head)

    def _is_under(self, governors: frozenset[str]) -> bool:
        """Whether it is in a clause that completes one of the words."""
        q, w = self.quote, self.quote.words
        for index in self._earlier():
            if q.among(index, governors) and not q.is_name(index):
                opener = next(
                    (
                        i
                        for i in range(index + 1, self.head)
                        if q[i] in w.complementisers or q[i] == ":"
                    ),
                    None,
                )
                if opener is not None and not q.any_finite(index + 1, opener):
                    return True
        return False

    def _is_reported(self) -> bool:
        q, w = self.quote, self.quote.words
        sentence = q.sentence(self.head)
        if any(q.phrase_at(index, w.hearsay) for index in range(*sentence)):
            return True
        if self._is_under(w.speech_verbs | w.accusations | w.denying_verbs):
            return True
        first = next(i for i in range(self.start, self.head + 1) if q.forms(i) or i == self.head)
        if q.is_finite(first) or not q.forms(first) & {INFINITIVE, GERUND}:
            # "He said he paid", with no "that".
            speech = q.lead(self.start - (q[self.start - 1] in w.subject_pronouns)).verb
            return speech is not None and q.among(speech, w.speech_verbs) and q.is_finite(first)
        accused = any(q.among(index, w.accusations) for index in self._earlier())
        return accused or q.among(self.start - 1, w.speech_verbs)

    def _is_conditional(self) -> bool:
        q, w = self.quote, self.quote.words
        if any(q.phrase_at(index, w.conditions) for index in self._earlier()):
            return True
        later = range(self.head, q.sentence(self.head).end)
        return any(q.phrase_at(i, w.conditions) for i in later) and self._is_intended()

    def _is_intended(self) -> bool:
        q, w = self.quote, self.quote.words
        chain = [i for i in range(self.start, self.head + 1) if q.forms(i) and not q.is_small(i)]
        if any(q.forms(index) <= w.intending_forms for index in chain):
            return True
        if self._helped_by(w.modals | w.wishes) or self._is_under(w.wishes):
            return True
        if any(
            " " in p and q.phrase_at(i, frozenset([p]))
            for p in w.wishes
            if " " in p
            for i in self._earlier()
            if q[i] == p.partition(" ")[0]
        ):
            return True
        # An infinitive tells of a purpose, unless a word such as "began" or "after" vouches for it.
        marked = self._helped_by(w.infinitive_marks) and INFINITIVE in q.forms(self.head)
        infinitive = marked or (bool(chain) and q.forms(chain[0]) == {INFINITIVE})
        return (
            infinitive
            and not self._helped_by(w.auxiliaries | w.negations)
            and not self._is_reported()
        )
