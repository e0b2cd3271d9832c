"""`noonshot simulate`: the articles' experiments and a simulated year, as tables and plots."""

from pathlib import Path

from rich.console import Console

from bot.cli.simulate import bandits, highball, year


def run(folder: Path, seed: int) -> None:
    """Print every table, and save every plot in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    console = Console(highlight=False)
    for experiment in (bandits.thumbs, bandits.scores, year.run, highball.run):
        experiment(folder, seed, console)
