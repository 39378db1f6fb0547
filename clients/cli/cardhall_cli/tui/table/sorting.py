"""The orders in which the hand can be shown. The game gives them, since only it knows its ranks."""

from cardhall.v1.cards_pb2 import CardGroup, HandOrder
from cardhall.v1.table_pb2 import Update
from cardhall_cli.tui.drawing.cards import rank_and_suit


def hand_orders(update: Update) -> list[HandOrder]:
    """An older server gives none. Its hand can still be split by suit, keeping the game's order."""
    if update.hand_orders:
        return list(update.hand_orders)
    hand = [card for zone in update.private_view.zones[:1] for card in zone.cards]
    suits = [[card for card in hand if rank_and_suit(card)[1] == suit] for suit in (*"CDSH", "")]
    return [
        HandOrder(name="game", label="The game's order", groups=[CardGroup(cards=hand)]),
        HandOrder(name="suit", label="By suit", groups=[CardGroup(cards=each) for each in suits]),
    ]


def preferred_order(update: Update, name: str, step: int = 0) -> HandOrder:
    """The order of that name, or else the game's first. With a step of 1, the one after it."""
    orders = hand_orders(update)
    index = next((at for at, order in enumerate(orders) if order.name == name), 0)
    return orders[(index + step) % len(orders)]
