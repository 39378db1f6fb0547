"""Dealing a round, and settling the points and the money when it ends."""

import msgspec
from msgspec.structs import replace

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_ENDED, SCORED, CardSet, Event, deal_events, who
from cardhall_games.game import Layout, Step
from cardhall_games.movements import DECK, Movement, Payment
from cardhall_games.moves import Seat
from cardhall_games.options import Options
from cardhall_games.standings import split_pot
from cardhall_games.texts import spelled
from cardhall_games.woodward import texts
from cardhall_games.woodward.contracts import CONTRACTS
from cardhall_games.woodward.melds import POINTS, TWO_PACKS, points
from cardhall_games.woodward.state import HAND_SIZE, LAST_ROUND, HouseRules, Player, State
from cardhall_games.woodward.vocabulary import (
    ANTED,
    LEFT_IN_HAND,
    MAIN_POT,
    PILE,
    ROUND_POT,
    STALLED,
    STOCK,
    TURNED_UP,
    WENT_OUT,
    WON_MAIN_POT,
    Phase,
)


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
    return _deal(table, layout.hands, rest, _anted(seats, MAIN_POT, house.main_stake))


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
    started = texts.ROUND_STARTED(round=state.round, player=who(state.dealer))
    turned_up = texts.TURNED_UP(cards=spelled(state.pile), contract=state.contract.name)
    to_stock = Movement(DECK, STOCK, hidden=len(rest))
    events = (
        *deal_events(state.round, state.dealer, [p.hand for p in players], to_stock, text=started),
        *stakes,
        *_anted(state.seats, ROUND_POT, ante),
        Event(
            TURNED_UP, turned_up, cards=state.pile, movements=(Movement(STOCK, PILE, state.pile),)
        ),
    )
    return Step(state, events)


def _anted(seats: int, pot: str, cents: int) -> tuple[Event, ...]:
    text = (texts.STAKES if pot == MAIN_POT else texts.ANTES)(cents=cents)
    payments = tuple(Payment(seat, pot, cents) for seat in range(seats))
    return (Event(ANTED, text, amount=cents, payments=payments),) if cents else ()


def paid(payer: Seat | str, payee: Seat | str, cents: int) -> tuple[Payment, ...]:
    return (Payment(payer, payee, cents),) if cents else ()


def go_out(state: State, winner: Seat, chance: Chance) -> Step[State]:
    owed = [points(player.hand) for player in state.players]
    players = [
        replace(player, total=player.total + debt, cents=player.cents - debt)
        for player, debt in zip(state.players, owed, strict=True)
    ]
    winnings = state.round_pot + sum(owed)
    players[winner] = replace(players[winner], cents=players[winner].cents + winnings)
    pot, player = state.round_pot, who(winner)
    state = replace(state, phase=Phase.SCORED, players=tuple(players), round_pot=0)
    went_out = texts.GOES_OUT(player=player)
    ended = texts.WINS(player=player, round=state.round, cents=winnings, pot=pot, owed=sum(owed))
    events = (
        Event(WENT_OUT, went_out, winner, amount=pot, payments=paid(ROUND_POT, winner, pot)),
        *_scores(state, winner),
        Event(DEAL_ENDED, ended, winner, amount=state.round, end_state=state),
    )
    return after(events, _move_on(state, chance))


def stall(state: State, why: str, chance: Chance) -> Step[State]:
    """End a round that nobody won."""
    players = tuple(replace(each, total=each.total + points(each.hand)) for each in state.players)
    state, pot = replace(state, phase=Phase.SCORED, players=players), state.round_pot
    if state.round == LAST_ROUND:
        state = replace(state, main_pot=state.main_pot + pot, round_pot=0)
        fate, payments = texts.INTO_MAIN_POT, paid(ROUND_POT, MAIN_POT, pot)
    else:
        fate, payments = texts.CARRIED_OVER, ()
    ended = fate(round=state.round, cents=pot)
    events = (
        Event(STALLED, why),
        *_scores(state, None),
        Event(DEAL_ENDED, ended, amount=state.round, payments=payments, end_state=state),
    )
    return after(events, _move_on(state, chance))


def after(events: tuple[Event, ...], step: Step[State]) -> Step[State]:
    return Step(step.state, events + step.events)


def _scores(state: State, winner: Seat | None) -> list[Event]:
    return [_score(seat, player.hand, winner) for seat, player in enumerate(state.players)]


def _score(seat: Seat, hand: Cards, winner: Seat | None) -> Event:
    player, cards, score = who(seat), spelled(hand), points(hand)
    if seat == winner:
        return Event(SCORED, texts.NONE_LEFT(player=player), seat)
    if winner is None or not score:
        text = texts.SCORES(player=player, points=score, cards=cards)
        return Event(SCORED, text, seat, hand, score, sets=_by_value(hand))
    text = texts.PAYS(player=player, points=score, cards=cards, winner=who(winner))
    payments = paid(seat, winner, score)
    return Event(SCORED, text, seat, hand, score, payments=payments, sets=_by_value(hand))


def _by_value(hand: Cards) -> tuple[CardSet, ...]:
    """The costliest first."""
    sets = []
    for value in sorted({POINTS[card] for card in hand}, reverse=True):
        alike = tuple(card for card in hand if POINTS[card] == value)
        sets.append(CardSet(texts.WORTH(points=value), alike, points(alike), LEFT_IN_HAND))
    return tuple(sets)


def _move_on(state: State, chance: Chance) -> Step[State]:
    if state.round == LAST_ROUND:
        return _pay_main_pot(state)
    table = replace(state, round=state.round + 1, dealer=(state.dealer + 1) % state.seats)
    return _deal(table, *deal_hands(chance.shuffle(TWO_PACKS, table.round), table.seats, HAND_SIZE))


def _pay_main_pot(state: State) -> Step[State]:
    lowest = min(player.total for player in state.players)
    winners = [seat for seat, player in enumerate(state.players) if player.total == lowest]
    shares = split_pot(state.main_pot, winners, state.dealer, state.seats)
    players = tuple(
        Player(player.total, player.cents + shares.get(seat, 0), player.hand)
        for seat, player in enumerate(state.players)
    )
    text = texts.HAS_LOWEST if len(winners) == 1 else texts.SHARES_LOWEST
    events = tuple(
        Event(
            WON_MAIN_POT,
            text(player=who(seat), cents=share),
            seat,
            amount=share,
            payments=paid(MAIN_POT, seat, share),
        )
        for seat, share in shares.items()
    )
    return Step(replace(state, phase=Phase.OVER, players=players, main_pot=0), events)
