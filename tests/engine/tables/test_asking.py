from itertools import permutations

from bjodds.engine.tables.asking import Asker, live_hands
from bjodds.engine.tables.bets import Bet

BETS = [Bet(), Bet(split=True), Bet(suits="spades"), Bet(real=2, doubles=1)]


def question(hand):
    if hand.natural:
        return "natural"
    if hand.total == 20:
        return hand.suit
    return hand.opening if hand.total < 9 else hand.total > 16 and hand.stake


def by_hand(answers):
    return [answers.distinct[place] if place >= 0 else None for place in answers.place]


def test_a_bets_answers_do_not_depend_on_which_bets_came_before():
    alone = {bet: by_hand(Asker(question, live_hands()).about(bet)) for bet in BETS}
    for order in permutations(BETS):
        asker = Asker(question, live_hands())
        assert {bet: by_hand(asker.about(bet)) for bet in order} == alone


def test_a_further_bet_is_asked_about_only_where_it_could_matter():
    totals = []
    asker = Asker(lambda hand: totals.append(hand.total) or question(hand), live_hands())
    asker.about(Bet())
    totals.clear()
    asker.about(Bet(suits="spades"))
    assert totals == [20]
