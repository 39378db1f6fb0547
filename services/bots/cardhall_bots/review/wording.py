"""A verdict as the API sends it."""

from random import Random

from cardhall.v1.internal_pb2 import Judgement
from cardhall.v1.reviews_pb2 import ReviewedMove
from cardhall_bots.review.decisions import Decision
from cardhall_bots.review.judging import Verdict
from cardhall_games.registry import find_game
from cardhall_text.languages import language_tagged, language_tags
from cardhall_wire.moves import move_to_wire


def judgement_of(decision: Decision, verdict: Verdict) -> Judgement:
    """In every language, since the matchmaker, which keeps it, knows neither games nor bots."""
    situation, played, best = decision.situation, verdict.played, verdict.best
    move = ReviewedMove(
        step=decision.step,
        index=decision.index,
        deal=situation.view.deal,
        move=move_to_wire(played.move),
        best=move_to_wire(best.move),
        chance=played.chance,
        best_chance=best.chance,
        loss=verdict.loss,
        noise=played.noise,
        mistake=verdict.is_mistake,
    )
    game = find_game(situation.game)
    state = game.sample(situation, Random(0))  # any will do: a description tells nothing hidden
    description = game.describe(state, situation.seat, played.move)
    best_description = game.describe(state, situation.seat, best.move)
    judgement = Judgement(move=move)
    for tag in language_tags():
        say, words = language_tagged(tag).say, judgement.words[tag]
        words.description, words.best_description = say(description), say(best_description)
        words.reason = say(best.reason)
    return judgement
