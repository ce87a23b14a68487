"""How many cards a round uses, and the sum of their steps: spectra, as in `hand_spectra.py`."""

from collections.abc import Iterator, Sequence

import numpy as np

from bjodds.cards.ranks import ACE, TEN
from bjodds.charts.plays import STAND, SURRENDER
from bjodds.engine.chances.coins import Tags
from bjodds.engine.counts.hand_spectra import LONGEST_HAND, HandSpectra
from bjodds.engine.hands.dealer import final_sets
from bjodds.engine.hands.outcomes import DEALT, LATE_NATURAL, NATURAL
from bjodds.engine.play.paths import TAKES_A_CARD, Paths, round_paths, ways_to_split
from bjodds.engine.play.split_hands import SplitHands
from bjodds.engine.play.strategies import Plan
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array


def longest_round(hands: int) -> int:
    """More cards than this are too rare to matter."""
    return LONGEST_HAND + 8 * hands


class RoundCards:
    """Hands follow any of the `plans`, and split hands the first of them."""

    def __init__(
        self,
        table: Table,
        tags: Tags,
        plans: Sequence[Plan],
        tilts: Array,
        points: int,
        *,
        rarer_pairs: bool = False,
    ) -> None:
        """The last three are as for `HandSpectra`."""
        self._table, lattice = table, table.lattice
        self._spectra = spectra = HandSpectra(lattice, tags, tilts, points, rarer_pairs=rarer_pairs)
        one_card = np.flatnonzero(lattice.size == 1)
        self.card = spectra.stopping(one_card, np.ones((len(one_card), 1)))  # Any one card.
        self._paths = [_paths_of(table, plan) for plan in plans]
        made = np.array([ways_to_split(each, table.pairs) for each in self._paths])
        # [plan, pair, start]
        self._splits_made = made * spectra.among_like_tags(lattice.cards[table.pairs])[:, None]
        self._split_hands = list(self._both_split_hands(plans[0])) if made.any() else []

    def rounds(self, others: int, seats: Sequence[tuple[int, int]]) -> Array:
        """[seating, ...]: spectra. Beside the others, each has so many hands of one plan."""
        table, most = self._table, others + max(hands for hands, _ in seats)

        def by_size(spectrum: Array) -> Array:
            """Here spectra multiply as their cards add up."""
            return np.fft.fft(spectrum, longest_round(most), axis=2)

        card, natural, played_out, shown = map(by_size, (self.card, *self._dealer_ends()))
        # The dealer's two cards alone, where no hand needs the total.
        unplayed = shown * card ** (2 - table.dealer.draws.cards_dealt) - natural
        all_others, others_done = (
            (by_size(each) ** others for each in self._one_hand(0)) if others else (1, 1)
        )
        rounds = {}
        for plan in {plan for _, plan in seats}:
            any_hand, done_hand = map(by_size, self._one_hand(plan))
            for hands in {hands for hands, own in seats if own == plan}:
                every, done = all_others * any_hand**hands, others_done * done_hand**hands
                stopped = card ** (2 * (others + hands))
                on_natural = np.where(table.is_peeked[:, None, None], stopped, every)
                whole = (every - done) * played_out + done * unplayed + on_natural * natural
                rounds[hands, plan] = np.fft.ifft(whole.sum(axis=1), axis=1)
        return np.array([rounds[seat] for seat in seats])

    def _one_hand(self, plan: int) -> tuple[Array, Array]:
        """By start: every way for a seat to end, and the ways that need no dealer's total."""
        live, done = self._player_ends(self._paths[plan])
        every = live + done
        for pair, starts, both in self._split_hands:
            made = self._splits_made[plan, pair, starts] / self._table.suits.scale
            every[:, starts] += both * made[:, None, None]
        return every, done

    def _both_split_hands(self, plan: Plan) -> Iterator[tuple[int, Array, Array]]:
        """For each pair that is split: the starts against which it is, and its cards by those.

        A split is taken as two hands, with no resplit.
        """
        table, wanted = self._table, self._splits_made.sum(axis=0) > 0
        kept = np.flatnonzero(wanted.sum(axis=1))
        hands = SplitHands(table, table.pairs[kept], wanted[kept], lambda *at: plan.policies[at])
        paths, is_paid_for = hands.paths, np.array([not role.free for role in hands.roles])
        for place, pair in enumerate(kept.tolist()):
            states = np.flatnonzero(((hands.pair_of == place) & is_paid_for)[paths.role])
            own = Paths._make([*(by_state[states] for by_state in paths[:-1]), states[:0]])
            starts = wanted[pair]
            own = own._replace(arrived=own.arrived[:, starts], action=own.action[:, starts])
            one_hand = np.add(*self._player_ends(own))
            yield pair, starts, np.fft.ifft(np.fft.fft(one_hand, axis=2) ** 2, axis=2)

    def _player_ends(self, paths: Paths) -> tuple[Array, Array]:
        """The hands that wait for the dealer's total, and those that do not, but for splits."""
        table, spectra, hands = self._table, self._spectra, paths.hand
        waits = table.settlement.meets_dealer[table.stand[paths.bet, hands], None]
        standing = paths.taking(STAND)
        live = spectra.stopping(hands, standing * waits)
        done = spectra.stopping(hands, standing * ~waits + paths.taking(SURRENDER))
        done += spectra.busting(hands, paths.arrived * TAKES_A_CARD[paths.action])
        return live / table.suits.scale, done / table.suits.scale

    def _dealer_ends(self) -> tuple[Array, Array, Array]:
        """The naturals, all other ends, and the cards that are shown."""
        dealer, lattice, spectra = self._table.dealer, self._table.lattice, self._spectra
        natural = np.array([lattice.index((ACE, TEN))])
        naturals = dealer.natural_ways(NATURAL) + dealer.natural_ways(LATE_NATURAL)
        hands, last_card = dealer.draws.finals
        standing, stiffs = (
            hands[(last_card == 0) & (dealer.outcome != NATURAL)],
            dealer.draws.stiffs,
        )
        played_out = spectra.stopping(standing, dealer.ways_to(standing))
        played_out += spectra.busting(stiffs, dealer.ways_to(stiffs))
        keys, outcome, ways = final_sets(dealer)
        shown = (keys[outcome == DEALT, None] == lattice.keys).argmax(axis=1)
        return (
            spectra.stopping(natural, naturals[None]),
            played_out,
            spectra.stopping(shown, ways[outcome == DEALT]),
        )


def _paths_of(table: Table, plan: Plan) -> Paths:
    return round_paths(table, lambda bet: plan.policies[0, bet])
