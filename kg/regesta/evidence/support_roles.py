"""Whether a phrase stands in a quote where a claim puts it, by word order and prepositions."""

from regesta.evidence.support_quote import PAUSES, POSSESSIVE, STOPS, Quote, Range
from regesta.evidence.support_stance import Predicate
from regesta.model.claims import Participant, Slot


def is_subject(verb: Predicate, phrase: Range, *, undergoes: bool) -> bool:
    """`undergoes` is for a claim that is itself passive, such as a burial."""
    q = verb.quote
    if q[phrase.end] == POSSESSIVE:
        return False
    if verb.is_passive and not undergoes:
        lead = q.lead(phrase.start)
        is_agent = q.has(lead.start - 3, lead.start, q.words.agent) and not lead.is_bare
        return is_agent and _follows(verb, phrase)
    if phrase.end <= verb.head:
        return _precedes_as_subject(verb, phrase)
    if not (q.words.subject_may_follow or undergoes or _is_inverted(verb, phrase)):
        return False
    lead = q.lead(phrase.start)
    unmarked = lead.preposition is None or (undergoes and lead.preposition in q.words.dative)
    opens_clause = q[lead.start - 1] in q.words.complementisers | q.words.conjunctions
    if not unmarked or opens_clause or not _follows(verb, phrase):
        return False
    return not _rivals(q, _clause_start(verb), verb.start)


def is_complement(verb: Predicate, phrase: Range, part: Participant, other: Range | None) -> bool:
    """Whether it is the verb's object or recipient. `other` is the other one of the two."""
    q, w = verb.quote, verb.quote.words
    is_recipient = part.slot is Slot.RECIPIENT
    lead = q.lead(phrase.start)
    if phrase.start < verb.head:
        return _precedes_as_complement(verb, phrase, is_recipient=is_recipient)
    if not _follows(verb, phrase):
        return False
    if lead.preposition:
        own = (part.preposition or "").lower().split()
        usual = w.dative if is_recipient else w.object_prepositions
        return lead.preposition in usual or lead.preposition in own
    if w.object_prepositions:
        return not is_recipient and not _is_person(q, phrase)
    # With no preposition the recipient comes first: "paid Ames a shilling".
    return other is None or (phrase.start < other.start) == is_recipient or verb.is_passive


def is_oblique(q: Quote, phrase: Range, part: Participant) -> bool:
    """Whether the claim's preposition, if it gives one, is the quote's."""
    own = (part.preposition or "").lower().split()
    lead = q.lead(phrase.start)
    # "Del" has "de" in it, and a place may hang on a noun: "in the town of Ely".
    nearby = q.lower[max(0, lead.start - 5) : phrase.start + 1]
    return not own or any(word.startswith(own[-1]) or own[-1].startswith(word) for word in nearby)


def is_described(q: Quote, term: Range, phrase: Range) -> bool:
    """Whether a term is said of the phrase: "Ames, tanner", "Ames was a tanner", "his son Ames"."""
    w = q.words
    if phrase.start >= term.start:
        between = range(term.end, phrase.start)
        if q.lead(phrase.start).start <= term.end:
            return True
        # "The judge of Ely, John Ames"
        paused = q[q.lead(phrase.start).start - 1] in PAUSES or any(
            q.among(i, w.copulas) for i in between
        )
        return (
            paused
            and not any(
                q[i] in STOPS or (q.is_finite(i) and not q.among(i, w.copulas)) for i in between
            )
            and not _rivals(q, term.end, q.lead(phrase.start).start)
        )
    if q.sentence(term.start).start > phrase.start or q[phrase.end] == POSSESSIVE:
        return False
    start = _list_end(q, phrase.end)
    others = [i for i in range(start, term.start) if q.is_name(i) and not q.is_name(i - 1)]
    others = [i for i in others if not q.names.is_title(q[i]) or q.is_name(i + 1)]
    if q[term.start - 1] != "," and q.any_finite(start, term.start):
        return (
            not _rivals(q, start, term.start)
            and q.lead(phrase.start).preposition is None
            or not others
        )
    return all(_is_passed_over(q, index, term) for index in others)


def completes(q: Quote, term: Range, phrase: Range) -> bool:
    """Whether the phrase says whose: "son of Ames", "Ames's son", "Ames and his son"."""
    w = q.words
    if phrase.start >= term.end:
        marked = q.lead(phrase.start).preposition is not None
        return (
            marked
            and not q.any_finite(term.end, phrase.start)
            and not q.has(term.end, phrase.start, STOPS)
        )
    return q.has(term.start - 3, term.start, w.possessives | {POSSESSIVE})


def _is_passed_over(q: Quote, name: int, term: Range) -> bool:
    """Whether a run of appositions goes on past a name: a place's, or a husband's or father's."""
    w = q.words
    lead = q.lead(name)
    if lead.preposition not in w.genitive:
        return False
    noun, endings = q[lead.start - 2], tuple(w.feminine_endings)
    feminine = noun.endswith(endings) and q[term.start].endswith(endings)
    return noun in w.place_terms or feminine or q[term.start - 1] in w.conjunctions


def _list_end(q: Quote, end: int) -> int:
    """Past the rest of a name, and the names that are listed after it."""
    end = after = q.name_end(end)
    while q[after] == "," or q[after] in q.words.conjunctions:
        start = after + 1 + (q[after + 1] in q.words.determiners)
        start += q.names.is_title(q[start]) and not q.is_name(start)
        if not q.is_name(start):
            break
        closes = q[after] != ","
        after = q.name_end(start)
        if closes:
            return after
    return end


def _follows(verb: Predicate, phrase: Range) -> bool:
    """After the verb, with no other clause begun."""
    q = verb.quote
    if phrase.start <= verb.head or q.has(verb.head, phrase.start, STOPS):
        return False
    # Joined verbs share what follows them: "signed and sealed the deed".
    start = verb.head + 1
    while q[start] in q.words.conjunctions | {","} and q.is_verb(start + 1):
        start += 2
    return not any(
        q.is_finite(i) and (q.is_small(i - 1) or q.is_name(i - 1))
        for i in range(start, phrase.start)
    )


def _is_inverted(verb: Predicate, phrase: Range) -> bool:
    """ "Then came Ames": nothing before the verb could be its subject."""
    q = verb.quote
    opens = all(q.is_adverb(i) for i in range(q.sentence(verb.head).start, verb.head))
    return opens and phrase.start == verb.head + 1 and verb.start < verb.head


def _is_person(q: Quote, phrase: Range) -> bool:
    first = q[phrase.start]
    return (
        q.is_name(phrase.start)
        and (q.names.is_given_name(first) or q.names.is_title(q[phrase.start - 1]))
        and q[phrase.start - 1] not in q.words.determiners
    )


def _clause_start(verb: Predicate) -> int:
    q, w = verb.quote, verb.quote.words
    start = verb.start
    while q[start - 1] not in STOPS | w.complementisers | w.subordinators and not q.is_finite(
        start - 1
    ):
        start -= 1
    return start


def _relative(verb: Predicate) -> int | None:
    """The relative pronoun just before the verb, unless it is the "that" of "said that"."""
    q, at = verb.quote, verb.start - 1
    if q[at] not in q.words.relatives:
        return None
    w = q.words
    governors = w.speech_verbs | w.wishes | w.conjunctions | w.subordinators | w.prepositions
    ambiguous = q[at] in w.complementisers
    return None if ambiguous and (q.is_verb(at - 1) or q.among(at - 1, governors)) else at


def _is_antecedent(q: Quote, phrase: Range, relative: int) -> bool:
    between = range(_list_end(q, phrase.end), relative)
    if any(q.is_finite(i) or q[i] in STOPS for i in between):
        return False
    # An apposition may come between, but no other name that the pronoun could stand for.
    return all(q.lead(i).preposition in q.words.genitive for i in between if q.is_name(i))


def _precedes_as_subject(verb: Predicate, phrase: Range) -> bool:
    q, w = verb.quote, verb.quote.words
    end = _list_end(q, phrase.end)
    if q.has(end, verb.head, STOPS - {";"}):
        return False
    relative = _relative(verb)
    if relative is not None and relative >= end:
        if q[relative - 1] in w.prepositions:
            return not _rivals(q, end, relative)
        return _is_antecedent(q, phrase, relative)
    if _rivals(q, end, verb.start):
        return False
    if q.has(end, verb.start, w.subject_pronouns) and any(
        q.is_name(i) and q.lead(i).preposition in (None, *w.object_prepositions)
        for i in range(end, verb.start)
    ):
        return False
    adjacent = end >= verb.start
    lead = q.lead(phrase.start, listed=not adjacent)
    if lead.is_bare or _has_relative(q, phrase, verb):
        return True
    # One who is told, accused or seen to do something is the object of the verb before.
    controlled = not q.is_finite(verb.head) and not any(map(q.is_finite, verb.helpers))
    if controlled and lead.preposition not in w.genitive:
        return not any(q.is_name(i) for i in range(end, verb.start)) and not q.any_finite(
            end, verb.start
        )
    return lead.preposition is None and (adjacent or w.subject_may_follow)


def _has_relative(q: Quote, phrase: Range, verb: Predicate) -> bool:
    """ "…sued Ames, who fled and died": the later verbs are the relative pronoun's too."""
    at = next((i for i in range(phrase.end, verb.start) if q[i] in q.words.relatives), None)
    return at is not None and q[at] not in q.words.complementisers and _is_antecedent(q, phrase, at)


def _precedes_as_complement(verb: Predicate, phrase: Range, *, is_recipient: bool) -> bool:
    q, w = verb.quote, verb.quote.words
    lead = q.lead(phrase.start)
    if verb.is_passive:
        return not q.has(phrase.end, verb.head, STOPS)
    relative = next(
        (i for i in range(verb.start - 1, phrase.end - 1, -1) if q[i] in w.relatives), None
    )
    if relative is not None and _is_antecedent(q, phrase, relative):
        marked = q[relative - 1] in w.dative
        return marked if is_recipient else not marked or bool(w.object_prepositions)
    fronted = lead.preposition in w.dative and not q.any_finite(phrase.end, verb.start)
    return (
        fronted
        or q.has(verb.start, verb.head + 2, w.object_pronouns - w.determiners)
        and is_recipient
    )


def _rivals(q: Quote, start: int, end: int) -> bool:
    """Whether another name in the stretch stands as a subject would, and so may be the nearer."""
    w = q.words
    index = start
    while index < end:
        if not q.is_name(index):
            index += 1
            continue
        lead, index = q.lead(index), q.name_end(index)
        if lead.start < start and lead.preposition:
            continue
        aside = q[lead.start - 1] in PAUSES and q[index] in PAUSES
        # A relative clause that a comma closes has its own subject, and gives the floor back.
        closed = (
            q[lead.start - 1] in w.relatives | w.subordinators
            and q[end - 1] == ","
            and q.any_finite(index, end)
        )
        if (
            (lead.is_bare or (index >= end and lead.preposition is None))
            and not aside
            and not closed
        ):
            return True
    return False
