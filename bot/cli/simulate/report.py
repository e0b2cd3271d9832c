"""How an experiment shows its results."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich import box
from rich.console import Console
from rich.table import Column, Table

from bot.charts.canvas import png


def print_table(console: Console, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    table = Table(heads[0], *(Column(head, justify="right") for head in heads[1:]), box=box.SIMPLE)
    for row in rows:
        table.add_row(*row)
    console.print(table)


def mean_and_error(values: Sequence[float], digits: int = 2) -> str:
    error = np.std(values, ddof=1) / np.sqrt(len(values))
    return f"{np.mean(values):.{digits}f} ± {error:.{digits}f}"


def save(figure: Figure, path: Path, console: Console) -> None:
    path.write_bytes(png(figure))
    console.print(f"Saved {path}\n", markup=False, soft_wrap=True)
