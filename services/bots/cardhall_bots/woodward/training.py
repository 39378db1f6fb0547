"""Trains Woodward's network: `python -m cardhall_bots.learning woodward --seed 1`."""

from functools import partial

from cardhall_bots.learning.recipe import Recipe
from cardhall_bots.rummy.self_play import Tables, allow_compiling
from cardhall_bots.woodward.forecasting import WEIGHTS
from cardhall_bots.woodward.learned import features, hands, options, plans, sight, simulation

_HOT = features.put_stuck, options._describe
allow_compiling(features, hands, options, plans, sight, simulation, hot=_HOT)

RECIPE = Recipe(
    deal=partial(Tables, simulation.RULES),
    sizes=(features.FEATURES, 128, 64, len(options.PREFERENCES)),
    weights=WEIGHTS,
    rounds=1600,
    batch=256,
    learning_rate=0.0025,
    trace_decay=0.6,
    random_moves=0.02,
    temperature=0.003,
)
