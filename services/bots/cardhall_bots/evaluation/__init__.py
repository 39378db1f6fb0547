"""Values moves from what one seat knows, for reviews and hints."""

from cardhall_bots.evaluation.estimate import Estimate, Evaluator, estimates_from
from cardhall_bots.evaluation.lookup import evaluate

__all__ = ["Estimate", "Evaluator", "estimates_from", "evaluate"]
