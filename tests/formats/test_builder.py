import unicodedata

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from regesta.intake.documents.builder import TranscriptBuilder

LETTERS = st.sampled_from(["a", "B", "é", "e\u0301", "n\u0303", "𐆖", "\u212b", "q\u0323\u0307"])
WORD = st.lists(LETTERS, min_size=1, max_size=4).map("".join)
PIECE = st.lists(WORD | st.sampled_from([" ", "\n\t", "\xa0"]), max_size=5).map("".join)
STEP = st.sampled_from(["", "wrap", "glue", "new_line", "paragraph"])


@given(st.lists(st.tuples(PIECE, STEP), max_size=8))
def test_marks_still_enclose_their_words_once_the_text_is_tidied(steps):
    builder, marked = TranscriptBuilder(), []
    for piece, step in steps:
        start = builder.mark()
        builder.add(piece)
        marked.append((piece, start, builder.mark()))
        if step:
            getattr(builder, step)()
    content = builder.finish().content
    assert content == unicodedata.normalize("NFC", content).strip()
    for piece, first, last in marked:
        start, end = builder.span(first, last)
        assert content[start:end] == unicodedata.normalize("NFC", " ".join(piece.split()))


@given(st.lists(st.text("aB1 -¬\xad\u0301\u200b", max_size=5), max_size=8))
@example(["\xad", "a a\u0301"])
def test_lines_keep_their_order_and_no_letter_is_lost(lines):
    builder = TranscriptBuilder()
    for number, line in enumerate(lines):
        builder.line(f"l{number}", line, None)
        builder.wrap()
    text = builder.finish()
    offsets = [offset for line in text.lines for offset in (line.start, line.end)]
    assert offsets == sorted(offsets)
    for written, line in zip(lines, text.lines, strict=True):
        kept = unicodedata.normalize("NFD", text.content[line.start : line.end])
        assert [c for c in kept if c.isalnum()] == [c for c in written if c.isalnum()]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("testa-\nmento", "testamento"),
        ("testa¬\n  mento", "testamento"),
        ("TESTA\xad\nMENTO", "TESTAMENTO"),
        ("\xad la \xad mina \xad\nque", "la mina que"),
        ("Saint-\nDenis", "Saint-Denis"),
        ("1660-\n61", "1660-61"),
        ("la mina -\ny la casa", "la mina - y la casa"),
        ("la\nmina", "la mina"),
    ],
)
def test_a_word_split_at_a_lines_end_is_rejoined(lines, expected):
    builder = TranscriptBuilder()
    builder.add_wrapped(lines)
    assert builder.finish().content == expected
