"""Trains Khanhoo's network: `python -m cardhall_bots.learning khanhoo --seed 1`."""

from functools import partial

from cardhall_bots.khanhoo.forecasting import WEIGHTS
from cardhall_bots.khanhoo.learned import features, options, prospects, sight, simulation
from cardhall_bots.learning.recipe import Recipe
from cardhall_bots.rummy.self_play import Tables, allow_compiling

_HOT = (
    features.put_hand,
    features._put_next_cards,
    prospects._note_split,
    prospects._note_next_card,
    options._describe,
)
allow_compiling(features, options, prospects, sight, simulation, hot=_HOT)

RECIPE = Recipe(
    deal=partial(Tables, simulation.RULES),
    sizes=(features.FEATURES, 128, 48, len(options.PREFERENCES)),
    weights=WEIGHTS,
    rounds=1200,
    batch=256,
    learning_rate=0.003,
    trace_decay=0.5,
    random_moves=0.02,
    temperature=0.004,
)
