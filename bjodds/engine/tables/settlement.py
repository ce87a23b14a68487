"""Every way for a hand to end, with its result against each of the dealer's outcomes.

A payoff is a place in `payoffs`. The kernel sums a hand's chances over classes of outcomes that all
its payoffs treat alike: for a plain 19, those that it beats, ties and loses to.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bjodds.declaration.vocabulary import Amount
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.hands.outcomes import BUST, FIRST_TOTAL, LATE_NATURAL, NATURAL
from bjodds.engine.tables.asking import Answers, described
from bjodds.engine.tables.bets import Bet
from bjodds.engine.tables.moves import ONLY_STAND, MoveTables
from bjodds.engine.tables.pay import Pays, PayTables
from bjodds.errors import BjoddsError
from bjodds.support.arrays import Array

NOTHING, SPLITTING = 0, 1  # The payoffs of a hand that is not there, and of a split itself.

# [outcome]: its class. Class 0 is never summed, as it is what the others leave. Naturals have sums
# of their own, and are marked 0.
Classes = tuple[int, ...]


class Payoff(NamedTuple):
    results: tuple[Amount, ...]  # [outcome]: net, in units of the first bet.
    bonuses: tuple[str, ...]  # [outcome]: the name of what is paid, if it has one.
    dead: bool = False  # A split hand that has no part in the one unit that a late natural takes.
    classes: int = 0  # Those of the hand that ends so, as a place in `Settlement.classes`.


class Settlement:
    """Hands are those of the whole lattice."""

    def __init__(self, moves: MoveTables, pay: PayTables, *, one_unit: bool) -> None:
        """With `one_unit`, a late natural takes one from all the live hands of a split."""
        self._moves, self._pay, self.dealer = moves, pay, pay.dealer
        self.naturals = tuple(self.dealer.draws.naturals)  # The kinds that this game has.
        # What a split gets back if none of its hands is live.
        self.all_dead_refund = int(one_unit and LATE_NATURAL in self.naturals)
        if self.all_dead_refund and moves.free_splits:
            card = min(moves.free_splits)
            raise BjoddsError(
                f"The declaration splits {described((card, card), Bet())} free, but its "
                'late_natural is "one unit". It is not plain what that takes from a free hand.'
            )
        self._first_bet_result = self._result_after_a_peek()
        nothing = Payoff((0,) * self.dealer.outcomes, ("",) * self.dealer.outcomes)
        splitting = _with(nothing, self._first_bet_result, -self.all_dead_refund)
        self.payoffs, self._places = [nothing, splitting], dict[Payoff, int]()
        bets = moves.bets
        busts = [self._payoff(pay.busting(bet), bet, stood=False) for bet in bets]
        self.bust = np.array(list(map(self._place, busts)))  # [bet]
        # [bet, hand]. A hand that cannot end so is given the bust's payoff.
        self.stand = np.array([self._standing(place) for place in range(len(bets))])
        self.surrender = np.array([self._surrendering(place) for place in range(len(bets))])
        self.classes: tuple[Classes, ...] = ()
        self.classes_of = self._find_classes()  # [hand]: a place in `classes`.
        self.results = np.array([payoff.results for payoff in self.payoffs], object)
        self.dead = np.array([payoff.dead for payoff in self.payoffs])
        self.meets_dealer = np.array([any(_partition(p.results)) for p in self.payoffs])

    def amounts(self, exact: bool) -> tuple[Array, int]:
        """[sum, payoff]: what each of the kernel's sums is worth, and what to divide that by."""
        return self._whole_amounts if exact else (self._amounts, 1)

    @cached_property
    def _amounts(self) -> Array:
        return self.by_sum(self.results).astype(float)

    @cached_property
    def _whole_amounts(self) -> tuple[Array, int]:
        amounts = self.by_sum(self.results)
        parts = math.lcm(*(amount.denominator for amount in amounts.flat))
        return np.frompyfunc(int, 1, 1)(amounts * parts), parts

    def by_sum(self, results: Array) -> Array:
        """[sum, payoff], for any `results[payoff, outcome]` that follow from the payoffs' own.

        The sums are the chance to be dealt with no natural, that of each kind of natural, and that
        of each class.
        """
        classes = 1 + max(map(max, self.classes))
        amounts = np.zeros((len(self.naturals) + classes, len(results)), results.dtype)
        for column, payoff, row in zip(amounts.T, self.payoffs, results.tolist()):
            own = self.classes[payoff.classes]
            by_class = {own[outcome]: row[outcome] for outcome in _plain(len(row))}
            base = by_class[0]
            others = [by_class.get(number, base) for number in range(1, classes)]
            column[:] = [base, *(row[n] for n in self.naturals), *(each - base for each in others)]
        return amounts

    def _result_after_a_peek(self) -> Amount:
        """What a natural takes from a first hand that had a move to make.

        Every later state of the hand carries this result, so that no decision can change it.
        """
        if NATURAL not in self.naturals:
            return 0
        lattice, found = lattice_of(()), dict[Amount, str]()
        choosing = lattice.openings[(self._moves.legal(0)[lattice.openings] != ONLY_STAND).any(1)]
        for bet in filter(lambda bet: bet.is_first, self._moves.bets):
            answers = self._pay.standing(bet)
            for answer, hand in dict(zip(answers.place[choosing].tolist(), choosing)).items():
                result = answers.distinct[answer][self._pay.ending[NATURAL]][0]
                found.setdefault(result, described(lattice.cards_of(hand), bet))
        if len(found) > 1:
            raise BjoddsError(
                "The declaration pays {} and {} differently against a natural that ends the round."
                " Only hands that can do nothing but stand may differ.".format(*found.values())
            )
        return next(iter(found), -1)

    def _payoff(self, pays: Pays, bet: Bet, *, stood: bool, as_dealt: bool = False) -> Payoff:
        """A hand that is still `as_dealt` when a natural is peeked for has its own result."""
        results, bonuses = zip(*(pays[ending] for ending in self._pay.ending))
        payoff, is_split = Payoff(results, bonuses), bet.split or bet.free_hand
        peeked, late = results[NATURAL], results[LATE_NATURAL]
        if NATURAL not in self.naturals or is_split:  # SPLITTING has the first bet.
            peeked = 0
        elif not as_dealt:
            peeked = self._first_bet_result
        if LATE_NATURAL not in self.naturals:
            late = 0
        if self.all_dead_refund and is_split:
            is_live = stood and late < 0
            payoff, late = payoff._replace(dead=not is_live), 0 if is_live else late
        return _with(payoff, peeked, late)

    def _standing(self, bet: int) -> Array:
        held, lattice = self._moves.bets[bet], lattice_of(())
        as_dealt = lattice.openings if held.is_first else lattice.openings[:0]
        return self._by_hand(self._pay.standing(held), bet, as_dealt, stood=True)

    def _surrendering(self, bet: int) -> Array:
        held, early = self._moves.bets[bet], np.flatnonzero(self._moves.early)
        if not (answers := self._pay.surrendering(held)):
            return np.full(len(self._moves.early), self.bust[bet])
        return self._by_hand(answers, bet, early if held.is_first else early[:0], stood=False)

    def _by_hand(self, answers: Answers[Pays], bet: int, as_dealt: Array, *, stood: bool) -> Array:
        held = self._moves.bets[bet]
        usual = [self._place(self._payoff(pays, held, stood=stood)) for pays in answers.distinct]
        payoffs = np.array([*usual, self.bust[bet]])[answers.place]
        for answer in set(answers.place[as_dealt].tolist()):
            own = self._payoff(answers.distinct[answer], held, stood=stood, as_dealt=True)
            payoffs[as_dealt[answers.place[as_dealt] == answer]] = self._place(own)
        return payoffs

    def _place(self, payoff: Payoff) -> int:
        if payoff not in self._places:
            self._places[payoff] = len(self.payoffs)
            self.payoffs.append(payoff)
        return self._places[payoff]

    def _find_classes(self) -> Array:
        """Two outcomes are in one class if each of the hand's payoffs has one result for both."""
        partitions: dict[Classes, int] = {_partition(self.payoffs[NOTHING].results): 0}
        own = np.array(
            [partitions.setdefault(_partition(p.results), len(partitions)) for p in self.payoffs]
        )
        of_hand = np.zeros(self.stand.shape[1], np.intp)
        rows = (own.take(row) for row in (*self.stand, *self.surrender))
        for row in {row.tobytes(): row for row in rows if row.any()}.values():
            known = list(partitions)
            pairs, place = distinct_small(of_hand * len(known) + row)
            both = (zip(*(known[n] for n in divmod(pair, len(known)))) for pair in pairs.tolist())
            finer = [partitions.setdefault(_partition(tuple(b)), len(partitions)) for b in both]
            of_hand = np.array(finer)[place]
        used, of_hand = distinct_small(np.append(0, of_hand))
        sets = np.bincount(self.dealer.outcome, minlength=self.dealer.outcomes)
        self.classes = tuple(_largest_first(list(partitions)[n], sets) for n in used.tolist())
        self._give_classes(own > 0, of_hand[1:])
        return of_hand[1:]

    def _give_classes(self, meets_dealer: Array, of_hand: Array) -> None:
        """Each payoff learns its hands' classes. One that hands share unevenly is copied."""
        given: dict[int, int] = {}
        for table in (self.stand, self.surrender):
            pairs, place = distinct_small(table * len(self.classes) + of_hand)
            places = []
            for pair in pairs.tolist():
                payoff, classes = divmod(pair, len(self.classes))
                own = self.payoffs[payoff]._replace(classes=classes)
                if meets_dealer[payoff] and given.setdefault(payoff, classes) == classes:
                    self.payoffs[payoff] = own
                elif meets_dealer[payoff]:
                    self.payoffs.append(own)
                    payoff = len(self.payoffs) - 1
                places.append(payoff)
            table[:] = np.array(places)[place]


def _with(payoff: Payoff, peeked: Amount, late: Amount) -> Payoff:
    """With these results against the two kinds of natural."""
    results, bonuses = list(payoff.results), list(payoff.bonuses)
    for outcome, result in ((NATURAL, peeked), (LATE_NATURAL, late)):
        if results[outcome] != result:
            results[outcome], bonuses[outcome] = result, ""
    return payoff._replace(results=tuple(results), bonuses=tuple(bonuses))


def _plain(outcomes: int) -> list[int]:
    """All outcomes but the naturals."""
    return [BUST, *range(FIRST_TOTAL, outcomes)]


def _partition(results: tuple[object, ...]) -> Classes:
    """Numbers the outcomes by their results, in order of appearance."""
    numbers: dict[object, int] = {}
    classes = [0] * len(results)
    for outcome in _plain(len(results)):
        classes[outcome] = numbers.setdefault(results[outcome], len(numbers))
    return tuple(classes)


def _largest_first(partition: Classes, sets: Array) -> Classes:
    """Class 0 is not summed, so it should be the one with the most of the dealer's sets."""
    listed = np.bincount(partition[FIRST_TOTAL:], sets[FIRST_TOTAL:], max(partition) + 1)
    number = np.argsort(-listed, kind="stable").argsort().tolist()
    plain = _plain(len(partition))
    return tuple(number[own] if outcome in plain else 0 for outcome, own in enumerate(partition))
