"""How a game declares its texts, and those that games share. docs/languages.md has the syntax."""

from collections.abc import Callable
from functools import cache, lru_cache

from cardhall_games.cards import SUITS, Card, Cards, Rank, spell
from cardhall_text.text import CardList, Player, Text, declare


def texts_of(game_id: str) -> Callable[[str, str], Text]:
    """Gives a function that declares a text from its key within the game, and its English."""
    return lambda key, english: declare(f"{game_id}.{key}", english)


def who(seat: int) -> Player:
    """Stands for a player's name in an event's text: the rules know only seats."""
    return _player(seat)


_player = cache(Player)


@lru_cache(maxsize=8192)
def spelled(some: Card | Cards) -> CardList:
    """Cards as an argument of a text."""
    return CardList(some.text if isinstance(some, Card) else spell(some))


RANK = {rank: declare(f"rank.{rank.word}", rank.word) for rank in Rank}
RANK_PLURAL = {rank: declare(f"rank.{rank.plural}", rank.plural) for rank in Rank}
SUIT = {suit: declare(f"suit.{suit.name.lower()}", suit.name.lower()) for suit in SUITS}

HAND = declare("label.hand", "Hand")
YOUR_HAND = declare("label.your_hand", "Your hand")
NEW = declare("label.new", "New")
STOCK = declare("label.stock", "Stock")
POINTS = declare("label.points", "Points")
CHIPS = declare("label.chips", "Chips")
DEALS = declare("label.deals", "Deals in the match")
PASS = declare("choice.pass", "pass")

UNITS = {"points": declare("unit.points", "points"), "chips": declare("unit.chips", "chips")}

YES, NO = declare("option.yes", "yes"), declare("option.no", "no")
RULE_IN_PLAY = declare("option.in_play", "{option:capitalised}: {value}.")

USUAL_ORDER = declare("order.usual", "usual")
BY_RANK = declare("order.rank", "by rank")
BY_SUIT = declare("order.suit", "by suit")
BY_MELD = declare("order.meld", "by meld")

DEAL_STARTED = declare("deal_started", "Deal {deal}: {player:# deals|you deal}.")
DEALT = declare("dealt", "{player:# is|You are} dealt {cards}.")
RESHUFFLED = declare("reshuffled", "The discards are shuffled into a new stock.")

MATCH_OVER = declare("refusal.match_over", "the match is over: start another")
NOT_YOUR_TURN = declare("refusal.not_your_turn", "it is not your turn: wait to be asked")
UNKNOWN_VERB = declare(
    "refusal.unknown_verb", "{typed} is no move in {game}: the moves are {verbs}"
)
NOT_HELD = declare("refusal.not_held", "you don't hold {card}: choose from the cards in your hand")
TOO_FEW_HELD = declare(
    "refusal.too_few_held",
    "you hold only {count:one|# of} {card}: choose from the cards in your hand",
)
MALFORMED = declare("refusal.malformed", '{verb} {problem}: write it as "{example}"')
TOO_MANY_GROUPS = declare(
    "shape.too_many_groups", "takes {count:one group|at most # groups} of cards"
)
TAKES_NO_CARDS = declare("shape.takes_no_cards", "takes no cards")
NEEDS_CARDS = declare("shape.needs_cards", "needs cards")
NEEDS_AMOUNT = declare("shape.needs_amount", "needs an amount above 0")
TAKES_NO_AMOUNT = declare("shape.takes_no_amount", "takes no amount")
NEEDS_TARGET = declare("shape.needs_target", "needs a target, counted from 1")
TAKES_NO_TARGET = declare("shape.takes_no_target", "takes no target")
WRONG_MODIFIER = declare("shape.wrong_modifier", "may end only with {modifiers: or }")
TAKES_NO_MODIFIER = declare("shape.takes_no_modifier", "takes no last word")

MISSING_CARDS = declare("missing.cards", "pick {count:# more card|# more cards}")
MISSING_IN_GROUP = declare(
    "missing.cards_in_group", "pick {count:# more card|# more cards} for group {group}"
)
MISSING_AMOUNT = declare("missing.amount", "choose an amount from {least} to {most}")
MISSING_TARGET = declare("missing.target", "choose where it goes")

_DID_YOU_MEAN = declare("refusal.did_you_mean", " (did you mean {guesses:, | or }?)")


def did_you_mean(*guesses: str | None) -> str:
    """An aside for a refusal. It is empty if there is no guess."""
    return _DID_YOU_MEAN(guesses=found) if (found := tuple(filter(None, guesses))) else ""
