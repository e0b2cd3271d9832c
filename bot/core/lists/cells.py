"""A spreadsheet would run a cell that starts like a formula, so exports put a quote before it."""

import re

# Some spreadsheets split a line at its semicolons or tabs, whatever its quotes say.
_FORMULA = r"(^|[;\t])(?=['\" ]*[-=+@＝＋－＠])"


def inert(cell: str) -> str:
    return re.sub(_FORMULA, r"\1'", cell)


def restored(cell: str) -> str:
    """The inverse of `inert`."""
    return re.sub(_FORMULA.replace("(?=", "'(?="), r"\1", cell) if "'" in cell else cell
