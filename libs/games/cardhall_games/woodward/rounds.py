"""Dealing a round, and settling the points and the money when it ends."""

import msgspec
from msgspec.structs import replace

from cardhall_games.cards import Cards, spell
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_started, dealt, who
from cardhall_games.game import Layout, Step
from cardhall_games.moves import Seat
from cardhall_games.options import Options
from cardhall_games.standings import split_pot
from cardhall_games.woodward.contracts import CONTRACTS
from cardhall_games.woodward.melds import TWO_PACKS, points
from cardhall_games.woodward.state import HAND_SIZE, LAST_ROUND, HouseRules, Player, State
from cardhall_games.woodward.vocabulary import (
    ANTED,
    STALLED,
    TURNED_UP,
    WENT_OUT,
    WON_MAIN_POT,
    Phase,
)


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def start(seats: int, options: Options, chance: Chance) -> Step[State]:
    hands, rest = deal_hands(chance.shuffle(TWO_PACKS, 1), seats, HAND_SIZE)
    layout = Layout(
        options=options,
        dealer=chance.first_dealer(seats),
        hands=hands,
        upcard=rest[0],
        stock=rest[1:],
        totals=None,
    )
    return start_from(layout)


def start_from(layout: Layout) -> Step[State]:
    _check(layout)
    house, seats = msgspec.convert(dict(layout.options), HouseRules), len(layout.hands)
    table = State(
        house=house,
        round=layout.round,
        dealer=layout.dealer,
        turn=layout.dealer,
        phase=Phase.DRAW,
        players=tuple(Player(total, -house.main_stake) for total in layout.totals or [0] * seats),
        stock=(),
        pile=(),
        main_pot=house.main_stake * seats,
        round_pot=0,
    )
    if layout.upcard is None:
        rest = (layout.stock[-1], *layout.stock[:-1])
    else:
        rest = (layout.upcard, *layout.stock)
    return _deal(table, layout.hands, rest, _paid(house.main_stake, "main pot"))


def _check(layout: Layout) -> None:
    seats = len(layout.hands)
    if layout.round not in CONTRACTS:
        raise BadSetup("BAD_LAYOUT", f"round must be from 1 to {LAST_ROUND}, not {layout.round}")
    if layout.dealer not in range(seats):
        raise BadSetup("BAD_LAYOUT", f"dealer must be from 0 to {seats - 1}, not {layout.dealer}")
    for seat, hand in enumerate(layout.hands):
        if len(hand) != HAND_SIZE:
            message = f"every hand is dealt {HAND_SIZE} cards, and seat {seat} has {len(hand)}"
            raise BadSetup("BAD_LAYOUT", message)
    if layout.totals is not None and (len(layout.totals) != seats or min(layout.totals) < 0):
        raise BadSetup("BAD_LAYOUT", f"totals must be {seats} numbers of points, none below 0")


def _deal(
    table: State, hands: tuple[Cards, ...], rest: Cards, stakes: tuple[Event, ...] = ()
) -> Step[State]:
    """Begin the table's round, with its dealer. `rest` is the upcard and then the stock."""
    ante = table.house.round_ante
    players = tuple(
        Player(player.total, player.cents - ante, tuple(sorted(hand)))
        for player, hand in zip(table.players, hands, strict=True)
    )
    state = replace(
        table,
        turn=(table.dealer + 1) % table.seats,
        phase=Phase.DRAW,
        players=players,
        stock=rest[1:],
        pile=rest[:1],
        round_pot=table.round_pot + ante * table.seats,
        melds=(),
        turns=0,
        restocks=0,
    )
    turned_up = f"{rest[0]} is turned up. The contract is {state.contract}."
    events = (
        deal_started(state.round, state.dealer, called="Round"),
        *[dealt(seat, player.hand) for seat, player in enumerate(players)],
        *stakes,
        *_paid(ante, "round pot"),
        Event(TURNED_UP, turned_up, cards=state.pile),
    )
    return Step(state, events)


def _paid(cents: int, pot: str) -> tuple[Event, ...]:
    text = f"Everyone puts {counted(cents, 'cent')} in the {pot}."
    return (Event(ANTED, text, amount=cents),) if cents else ()


def go_out(state: State, winner: Seat, chance: Chance) -> Step[State]:
    owed = [points(player.hand) for player in state.players]
    players = [
        replace(player, total=player.total + debt, cents=player.cents - debt)
        for player, debt in zip(state.players, owed, strict=True)
    ]
    winnings = state.round_pot + sum(owed)
    players[winner] = replace(players[winner], cents=players[winner].cents + winnings)
    went_out = f"{who(winner)} goes out, and takes the round pot."
    ended = (
        f"{who(winner)} wins round {state.round} and {counted(winnings, 'cent')}: "
        f"{state.round_pot} from the round pot and {sum(owed)} for the cards left in hand."
    )
    events = (
        Event(WENT_OUT, went_out, winner, amount=state.round_pot),
        *_scores(state, winner),
        Event(DEAL_ENDED, ended, winner, amount=state.round),
    )
    return after(events, _move_on(replace(state, players=tuple(players), round_pot=0), chance))


def stall(state: State, why: str, chance: Chance) -> Step[State]:
    """End a round that nobody won."""
    players = tuple(replace(each, total=each.total + points(each.hand)) for each in state.players)
    fate = "goes into the main pot" if state.round == LAST_ROUND else "is carried over"
    ended = (
        f"Round {state.round} has no winner. "
        f"The round pot of {counted(state.round_pot, 'cent')} {fate}."
    )
    events = (
        Event(STALLED, why),
        *_scores(state, None),
        Event(DEAL_ENDED, ended, amount=state.round),
    )
    return after(events, _move_on(replace(state, players=players), chance))


def after(events: tuple[Event, ...], step: Step[State]) -> Step[State]:
    return Step(step.state, events + step.events)


def _scores(state: State, winner: Seat | None) -> list[Event]:
    events = []
    for seat, player in enumerate(state.players):
        score = points(player.hand)
        text = f"{who(seat)} scores {counted(score, 'point')} for {spell(player.hand)}"
        if seat == winner:
            text = f"{who(seat)} has no cards left, and scores nothing"
        elif winner is not None and score:
            text += f", and pays {who(winner)} {counted(score, 'cent')}"
        events.append(Event(SCORED, f"{text}.", seat, player.hand, score))
    return events


def _move_on(state: State, chance: Chance) -> Step[State]:
    if state.round == LAST_ROUND:
        return _pay_main_pot(state)
    table = replace(state, round=state.round + 1, dealer=(state.dealer + 1) % state.seats)
    return _deal(table, *deal_hands(chance.shuffle(TWO_PACKS, table.round), table.seats, HAND_SIZE))


def _pay_main_pot(state: State) -> Step[State]:
    lowest = min(player.total for player in state.players)
    winners = [seat for seat, player in enumerate(state.players) if player.total == lowest]
    shares = split_pot(state.main_pot + state.round_pot, winners, state.dealer, state.seats)
    players = tuple(
        Player(player.total, player.cents + shares.get(seat, 0), player.hand)
        for seat, player in enumerate(state.players)
    )
    has = "has" if len(winners) == 1 else "shares"
    events = tuple(
        Event(
            WON_MAIN_POT,
            f"{who(seat)} {has} the lowest total, and takes {counted(share, 'cent')} "
            "from the main pot.",
            seat,
            amount=share,
        )
        for seat, share in shares.items()
    )
    return Step(replace(state, phase=Phase.OVER, players=players, main_pot=0, round_pot=0), events)
