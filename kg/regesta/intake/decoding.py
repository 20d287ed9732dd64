"""Bytes to text: whatever the encoding, line ends and accents, the same words come out."""

import codecs
import re
import unicodedata

from regesta.errors import InvalidError

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_UTF8_LETTER = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# What Windows, old Macs and DOS save Western European text as. The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_BEYOND_ASCII = re.compile(r"(?<=(.))([^\x00-\x7f])(?=(.))", re.DOTALL)
_INSIDE_WORDS = "’‘´–—…·\xa0\xad"


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file, in NFC with `\\n` line ends. An empty or a binary file is refused."""
    chosen = encoding or _encoding(data)
    try:
        text = data.decode(chosen)
    except LookupError as error:
        raise InvalidError(f"There is no text encoding called {chosen!r}.") from error
    except UnicodeDecodeError as error:
        _refuse_binary(data[:_SAMPLE].decode(chosen, "replace"), name)
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidError(
            f"{name} is damaged or mixes encodings: line {line} is not {chosen}. "
            "Save it as UTF-8, or name its encoding with --encoding."
        ) from error
    text = text.rstrip("\x1a")  # DOS ends a file with this mark.
    _refuse_binary(text, name)
    text = normalise(text)
    if not text.strip():
        raise InvalidError(f"{name} is empty.")
    return text


def normalise(text: str) -> str:
    """Text as it is stored: NFC, `\\n` line ends, no byte order mark and no control character."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", _CONTROL.sub("", text))


def _refuse_binary(text: str, name: str) -> None:
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > max(1, len(sample) // 100):
        raise InvalidError(f"{name} is a binary file, not text.")
    if (null := text.find("\x00")) >= 0:
        line = text.count("\n", 0, null) + 1
        raise InvalidError(f"{name} is a binary file, or damaged: line {line} has a NUL character.")


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if wide := _unmarked_utf16(data[:_SAMPLE]):
        return wide
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Read as a legacy encoding, UTF-8 with one bad byte would garble every other accent.
        if len(_UTF8_LETTER.findall(data)) < 2:
            return min(_LEGACY, key=lambda encoding: _oddness(data[: 16 * _SAMPLE], encoding))
    return "utf-8"


def _unmarked_utf16(sample: bytes) -> str | None:
    """Spaces, digits and Latin letters have a zero high byte, always on the same side."""
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 20 > len(sample) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _oddness(data: bytes, encoding: str) -> int:
    """How many characters make no sense where they stand, such as a sign inside a word."""
    odd = 0
    for before, sign, after in _BEYOND_ASCII.findall(f" {data.decode(encoding, 'replace')} "):
        if sign == "\ufffd" or "\u2500" <= sign <= "\u25ff":
            odd += 2
        elif sign.isalpha():
            odd += (sign.isupper() and before.islower()) or sign in "ƒˆ"
        elif before.isalpha() and after.isalpha():
            odd += sign not in _INSIDE_WORDS or sign in "–—\xa0"
        elif before.isalpha():
            odd += sign in "¢¡¿‚„‡"
    # Windows-1252 is far the likeliest, so another must be clearly better.
    return odd if encoding == _LEGACY[0] else 2 * odd + 1
