"""Optimisers behind one interface: given (row, score) pairs, name the next row and the best one."""

import warnings

import numpy as np
from scipy.stats import qmc

from engine import Rating
from engine.mix import RbfModel, Tasting


def nearest(grid, point):
    return int(np.linalg.norm(grid.x - point, axis=1).argmin())


def rebuilt(model, grid, history):
    """A new model that has observed everything, which is how the bot uses one."""
    drinks = model(grid.ml, grid.house)
    for row, score in history:
        drinks.observe(Tasting(tuple(grid.ml[row].tolist()), (Rating("taster", score=score),)))
    return drinks


def article(grid, seed):
    """The article's method, from its two opposite corners."""

    def step(history):
        if len(history) < 2:
            return nearest(grid, 1 - len(history)), grid.house
        drinks = rebuilt(RbfModel, grid, history)
        return drinks.suggest(), drinks.best()

    return step


def botorch(grid, seed):
    """SingleTaskGP and mean + 1 sd, from the house mix and d spread points: BoTorch's best row."""
    import torch
    from botorch.fit import fit_gpytorch_mll
    from botorch.models import SingleTaskGP
    from gpytorch.mlls import ExactMarginalLogLikelihood

    torch.manual_seed(seed)
    d, x = grid.x.shape[1], torch.tensor(grid.x)
    opening = [grid.house, *(nearest(grid, point) for point in qmc.Sobol(d, rng=seed).random(d))]

    def step(history):
        if len(history) < len(opening):
            return opening[len(history)], grid.house
        rows, scores = zip(*history, strict=True)
        with warnings.catch_warnings(action="ignore"):
            gp = SingleTaskGP(x[list(rows)], torch.tensor(scores, dtype=x.dtype)[:, None])
            fit_gpytorch_mll(ExactMarginalLogLikelihood(gp.likelihood, gp))
            with torch.no_grad():
                posterior = gp.posterior(x)
                mean, sd = posterior.mean, posterior.variance.sqrt()
        return int((mean + sd).argmax()), int(mean.argmax())

    return step


def optuna(grid, seed):
    """GPSampler at its defaults, from the house mix; it recommends its best trial."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    steps = np.array([len(np.unique(column)) - 1 for column in grid.ml.T])
    with warnings.catch_warnings(action="ignore"):
        sampler = optuna.samplers.GPSampler(seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.enqueue_trial({str(k): round(at) for k, at in enumerate(grid.x[grid.house] * steps)})

    def step(history):
        with warnings.catch_warnings(action="ignore"):
            if history:
                study.tell(len(history) - 1, history[-1][1])
            trial = study.ask()
            point = [trial.suggest_int(str(k), 0, int(top)) / top for k, top in enumerate(steps)]
        return nearest(grid, point), history[study.best_trial.number][0] if history else grid.house

    return step


def play(optimiser, grid, taster, seed, tastings=20):
    """The rows poured, and then the row recommended."""
    step, history = optimiser(grid, seed), []
    for t in range(tastings):
        row, _ = step(history)
        history.append((row, taster.rate(row, t)))
    return [row for row, _ in history] + [step(history)[1]]
