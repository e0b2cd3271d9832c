"""How the benchmarks compare two columns of results."""

from bot.cli.simulate.report import mean_and_error


def ratio(theirs, ours):
    """The ratio of means, with its paired standard error by the delta method."""
    times = theirs.mean() / ours.mean()
    return mean_and_error(times + (theirs - times * ours) / ours.mean())
