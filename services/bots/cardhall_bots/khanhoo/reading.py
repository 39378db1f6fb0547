"""Reads a situation into the form that the network's features are made from."""

from cardhall_bots.khanhoo.learned import options
from cardhall_bots.khanhoo.learned.prospects import NO_CARD
from cardhall_bots.khanhoo.learned.sight import Rival, Sight
from cardhall_games.cards import Card
from cardhall_games.khanhoo import vocabulary
from cardhall_games.khanhoo.melds import sets
from cardhall_games.khanhoo.pack import FACES, tally
from cardhall_games.khanhoo.sampling import face_up, hidden, recall
from cardhall_games.khanhoo.state import DISCARD_LIMIT, SEATS_WITHOUT_STOCK, Phase
from cardhall_games.situation import Situation
from cardhall_games.standings import clockwise_after
from cardhall_games.views import HAND, NEW, TOTAL, Area

_QUESTIONS: dict[str, int] = {
    Phase.DISCARD: options.DISCARD,
    Phase.DRAW: options.DRAW_OR_TAKE,
    Phase.TAKE: options.SHOW_OR_TAKE,
    Phase.TAKE_PASSED: options.MUST_TAKE,
    Phase.BUMP: options.BUMP,
    Phase.CONTEST: options.CONTEST,
}


def question_in(situation: Situation) -> options.Asked:
    view = situation.view
    question = _QUESTIONS[view.phase]
    if question == options.SHOW_OR_TAKE and len(situation.moves) == 1:
        question = options.MUST_TAKE
    taken = situation.private.cards(NEW) if situation.seats == SEATS_WITHOUT_STOCK else ()
    least = max(area.counter(vocabulary.CLAIM) for area in view.seats)
    return options.Asked(question, FACES.index(taken[0]) if taken else NO_CARD, least)


def sight_in(situation: Situation) -> Sight:
    view, memory, let_go = situation.view, recall(situation), _let_go(situation)
    own = view.seats[situation.seat]
    rivals = [
        Rival(
            held=hidden(view.seats[seat], HAND),
            known=tally(memory.held[seat]),
            let_go=tally(let_go[seat]),
            face_up_points=face_up_points(view.seats[seat]),
            lead=own.counter(TOTAL) - view.seats[seat].counter(TOTAL),
        )
        for seat in clockwise_after(situation.seat, situation.seats)[:-1]
    ]
    is_on_offer = view.phase != Phase.DISCARD
    return Sight(
        hand=tally(situation.hand),
        face_up_points=face_up_points(own),
        top=FACES.index(memory.pile[-1]) if is_on_offer else NO_CARD,
        buried=tally(memory.pile[:-1] if is_on_offer else memory.pile),
        unseen=tally(memory.unseen),
        stockable=tally(memory.stockable),
        stock=hidden(view.middle, vocabulary.STOCK),
        discards=DISCARD_LIMIT - view.middle.counter(vocabulary.DISCARDS_LEFT),
        to_go=int(situation.options["target"]) - own.counter(TOTAL),
        rivals=rivals,
        is_hasty=False,
    )


def face_up_points(area: Area) -> int:
    return sum(sets()[tally(three)].points for three in face_up(area))


def _let_go(situation: Situation) -> list[set[Card]]:
    let_go: list[set[Card]] = [set() for _ in range(situation.seats)]
    on_offer: tuple[Card, ...] = ()
    for event in situation.history:
        if event.kind == vocabulary.DISCARDED:
            on_offer = event.cards
        is_refusal = event.kind in (vocabulary.DISCARDED, vocabulary.DREW, vocabulary.SHOWED)
        if is_refusal and event.seat is not None:
            let_go[event.seat].update(on_offer)
    return let_go
