"""Optimisers behind one interface: given the glasses so far, name the next row and the best one."""

import warnings

import numpy as np
from scipy.stats import qmc

from engine.mix import RbfModel


def nearest(grid, point):
    return int(np.linalg.norm(grid.x - point, axis=1).argmin())


def rebuilt(model, grid, history):
    """A new model that has observed everything, which is how the bot uses one."""
    drinks = model(grid.ml, grid.house)
    for glass in history:
        drinks.observe(glass.tasting(grid))
    return drinks


def article(grid, seed):
    """The article's method, from its two opposite corners."""

    def step(history):
        if len(history) < 2:
            return nearest(grid, 1 - len(history)), grid.house
        drinks = rebuilt(RbfModel, grid, history)
        return drinks.suggest(), drinks.best()

    return step


def penalties(grid, history):
    """For each mix, the recent remarks that it goes against. These outrank the acquisition."""
    penalty = np.zeros(len(grid.ml))
    for glass in history:
        penalty *= 0.6
        penalty[penalty < 0.2] = 0
        if glass.remark:
            k, direction = glass.remark
            penalty += direction * (grid.ml[:, k] - grid.ml[glass.row, k]) <= 0
    return penalty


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
        rows, scores, *_ = zip(*history, strict=True)
        with warnings.catch_warnings(action="ignore"):
            gp = SingleTaskGP(x[list(rows)], torch.tensor(scores, dtype=x.dtype)[:, None])
            fit_gpytorch_mll(ExactMarginalLogLikelihood(gp.likelihood, gp))
            with torch.no_grad():
                posterior = gp.posterior(x)
                mean, sd = posterior.mean.numpy()[:, 0], posterior.variance.sqrt().numpy()[:, 0]
        return int(np.lexsort((-mean - sd, penalties(grid, history)))[0]), int(mean.argmax())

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
                study.tell(len(history) - 1, history[-1].score)
            trial = study.ask()
            point = [trial.suggest_int(str(k), 0, int(top)) / top for k, top in enumerate(steps)]
        best = history[study.best_trial.number].row if history else grid.house
        return nearest(grid, point), best

    return step


def play(optimiser, grid, sitting, seed, tastings=20):
    """The rows poured, and then the row recommended."""
    step, history = optimiser(grid, seed), []
    for t in range(tastings):
        row, _ = step(history)
        history.append(sitting(row, t))
    return [glass.row for glass in history] + [step(history)[1]]
