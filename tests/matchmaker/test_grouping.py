import random

from cardhall_matchmaker.players.accounts import Participant
from cardhall_matchmaker.queue.grouping import group
from cardhall_matchmaker.queue.tickets import Ticket


def ticket(name, mu=25, *, waited=0, bots_after=None):
    return Ticket(Participant(name), "big-two", 0, mu, -round(waited * 1000), bots_after)


def tables(size, *tickets):
    return [
        "".join(sorted(t.participant.player_id for t in each)) for each in group(tickets, size, 0)
    ]


def test_players_sit_with_those_of_like_rating():
    waiting = [ticket("a", 10, waited=1), ticket("x", 40), ticket("b", 11), ticket("y", 39)]
    assert tables(2, *waiting) == ["ab", "xy"]


def test_the_range_widens_with_the_wait():
    assert tables(2, ticket("a", 20, waited=16), ticket("b", 30)) == []
    assert tables(2, ticket("a", 20, waited=17), ticket("b", 30)) == ["ab"]


def test_the_longest_waiting_are_seated_first():
    waiting = [ticket("c", waited=1), ticket("a", waited=3), ticket("b", waited=2)]
    assert tables(2, *waiting) == ["ab"]


def test_the_longest_waiting_chooses_though_the_others_are_closer():
    assert tables(2, ticket("a", 20, waited=30), ticket("b", 30), ticket("c", 30.1)) == ["ab"]


def test_bots_come_only_after_the_wait():
    assert tables(4, ticket("a", waited=19.9, bots_after=20)) == []
    assert tables(4, ticket("a", waited=20, bots_after=20)) == ["a"]


def test_a_table_with_bots_takes_only_those_who_would_wait_no_longer():
    waiting = [
        ticket("a", waited=20, bots_after=20),
        ticket("b", waited=1, bots_after=20),
        ticket("c", waited=1, bots_after=60),
        ticket("d", waited=99),
    ]
    assert tables(5, *waiting) == ["ab"]


def test_a_person_of_any_rating_comes_before_a_bot():
    assert tables(2, ticket("a", 0, waited=1, bots_after=0), ticket("b", 50)) == ["ab"]


def test_nobody_is_seated_twice_nor_with_bots_that_they_refused():
    chance = random.Random(1)
    for _ in range(300):
        size = chance.randint(2, 8)
        waiting = [
            ticket(
                str(number),
                chance.choice([25, chance.gauss(25, 8)]),
                waited=chance.uniform(0, 30),
                bots_after=chance.choice([None, 0, 20]),
            )
            for number in range(chance.randint(0, 30))
        ]
        made = list(group(waiting, size, 0))
        seated = [each.participant for table in made for each in table]
        assert len(seated) == len(set(seated))
        assert all(1 <= len(table) <= size for table in made)
        with_bots = [each for table in made if len(table) < size for each in table]
        assert all(each.bots_after_seconds is not None for each in with_bots)
        assert all(each.participant in seated for each in waiting if each.bots_after_seconds == 0)
