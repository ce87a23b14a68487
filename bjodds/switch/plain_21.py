"""An ace and a ten that come together by a swap."""

from fractions import Fraction

import numpy as np

from bjodds.cards.ranks import ACE, TEN
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.hands.multisets import CARD_KEYS
from bjodds.engine.hands.outcomes import LATE_NATURAL, NATURAL
from bjodds.engine.tables.asking import HandList, NotedDealerHand, NotedHand, failure, live_hands
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array


def plain_21_results(table: Table) -> Array:
    """[outcome]: what the game pays for these two cards when they are not a natural."""
    place = lattice_of(()).index((ACE, TEN))
    hand = NotedHand(live_hands(), place, natural=False, opening=False, surrendered=False)
    results = np.zeros(table.dealer.outcomes, object)
    for outcome, dealer in _dealer_hands(table).items():
        try:
            results[outcome] = Fraction(str(table.declaration.pay(hand, dealer) + 0))
        except Exception as error:
            raise failure(
                "pay", f"a swapped {hand} against the dealer's {dealer}", error
            ) from error
    # A natural that ends the round does so before the swap.
    results[LATE_NATURAL], results[NATURAL] = results[NATURAL], 0
    return results


def _dealer_hands(table: Table) -> dict[int, NotedDealerHand]:
    """By outcome, one of the dealer's hands that ends so."""
    lattice, (hands, last_card) = lattice_of(()), table.dealer.draws.finals
    finals = HandList(
        lattice.keys[hands] + np.append(0, CARD_KEYS)[last_card],
        lattice.hard[hands] + last_card,
        lattice.size[hands] + (last_card > 0),
    )
    outcomes, rows = np.unique(table.dealer.outcome, return_index=True)
    return {
        outcome: NotedDealerHand(finals, row)
        for outcome, row in zip(outcomes.tolist(), rows.tolist())
    }
