"""Values as a spreadsheet's cells."""

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def as_cell(value: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    if value is None:
        return ""
    if isinstance(value, bool | int):
        return str(value).lower()
    text = str(value)
    runs = text.startswith(("\t", "\r")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if runs else text
