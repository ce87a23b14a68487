"""A round's terms, valued at every depth and count.

Merged terms say what the rounds with so many cards of each kind add to a value in the full shoe. A
count changes only how likely those numbers are.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.coins import Coins, Frequencies, Tags
from bjodds.engine.hands.multisets import distinct
from bjodds.support import progress
from bjodds.support.arrays import Array
from bjodds.support.tolerances import FOURIER_TERM, RAREST_COUNT

# With fewer cards than this, too many rounds would need the discards.
FEWEST_VALUED = 13
_DEVIATIONS_A_COIN = 7  # One coin serves the depths within half as many of its own.
_PRODUCTS_AT_A_TIME = 1_000_000


class MergedTerms(NamedTuple):
    """A term's key is a low part plus a high part. Both are in order of their numbers of cards."""

    low: Array
    high: Array
    amounts: Array  # [value, low, high]


def merged_deals(tags: Tags, deals: Sequence[tuple[Sequence[int], Sequence[float]]]) -> MergedTerms:
    """From the cards of some deals, each with what it adds to each value in the full shoe."""
    cards = np.array([np.bincount(np.array(deal, int), minlength=11)[1:] for deal, _ in deals])
    keys, place = np.unique(tags.keys(cards), return_inverse=True)
    amounts = np.array([np.bincount(place, part) for part in zip(*(added for _, added in deals))])
    by_size = np.argsort(tags.held(keys).sum(axis=0), kind="stable")
    return MergedTerms(keys[by_size], np.zeros(1, np.int64), amounts[:, by_size, None])


class States(NamedTuple):
    """What a counter can know before a deal. Arrays are [state], in order of depth."""

    unseen: Array
    steps: Array  # The sum of the unseen cards' steps.
    chance: Array  # At its depth.
    values: Array  # [value, state]

    def some(self, kept: Array) -> "States":
        return States(*(part[..., kept] for part in self))

    @staticmethod
    def joined(parts: Iterable["States"]) -> "States":
        return States(*(np.concatenate(column, axis=-1) for column in zip(*parts)))


def states_at(tags: Tags, terms: MergedTerms, unseen: Array) -> States:
    """Every count that can come with so many cards unseen. `unseen` is in falling order."""
    valued = np.append(unseen, FEWEST_VALUED) if unseen[-1] < FEWEST_VALUED else unseen
    groups = _depths_by_coin(tags.shoe.size, distinct(valued)[0][::-1])
    blocks = list(_blocks(tags, terms))
    parts = [
        _states_near(tags, terms, blocks, coin, depths)
        for coin, depths in progress.track(groups, "Depths")
    ]
    states = States.joined(parts)
    _extend_to_the_last_cards(states, terms.amounts.sum(axis=(1, 2)))
    return states.some(np.isin(states.unseen, unseen))


def _depths_by_coin(size: int, unseen: Array) -> list[tuple[float, Array]]:
    """Groups of depths, each with the chance for a coin that leaves about so many cards unseen."""
    # On this scale, the number of unseen cards has the same spread for every coin.
    angles = math.pi / 2 - np.arcsin(np.sqrt(unseen / size))
    groups = math.ceil(angles[-1] * 2 * math.sqrt(size) / _DEVIATIONS_A_COIN) or 1
    width = max(angles[-1] / groups, 1 / math.sqrt(size))
    group = (angles // width).clip(max=groups - 1)
    return [
        (math.cos((number + 0.5) * width) ** 2, unseen[group == number])
        for number in sorted(set(group.tolist()))
    ]


class _Block(NamedTuple):
    """The terms whose high parts have one number of cards."""

    low: Array
    high: Array
    amounts: Array  # [value, low, high]
    sizes: Array  # The distinct numbers of cards in its terms.
    starts: Array  # [size]: its first place in `low`.


def _blocks(tags: Tags, terms: MergedTerms) -> Iterator[_Block]:
    low_size, high_size = (tags.held(keys).sum(axis=0) for keys in (terms.low, terms.high))
    used: Array = abs(terms.amounts).max(axis=0) > 0
    for size in range(high_size.max() + 1):
        high = np.flatnonzero((high_size == size) & used.any(axis=0))
        if len(low := np.flatnonzero(used[:, high].any(axis=1))):
            sizes, starts = np.unique(low_size[low] + size, return_index=True)
            yield _Block(low, high, terms.amounts[:, low[:, None], high].copy(), sizes, starts)


def _by_size(tags: Tags, terms: MergedTerms, blocks: list[_Block], factors: Array) -> Array:
    """[value, cards, frequency]: the terms of so many cards, each card times its pile's factor."""
    most = max(int(block.sizes[-1]) for block in blocks)
    sums = np.zeros((len(terms.amounts), most + 1, factors.shape[1]), complex)
    step = _PRODUCTS_AT_A_TIME // (len(terms.low) + len(terms.high)) + 1
    for start in range(0, factors.shape[1], step):
        some = slice(start, start + step)
        powers = tags.powers(factors[:, some], tags.held(np.append(terms.low, terms.high)).max())
        low = tags.products(powers, terms.low)
        for block in blocks:
            high = tags.products(powers, terms.high[block.high])
            parts = (block.amounts @ high.view(float)).view(complex) * low[block.low]
            sums[:, block.sizes, some] += np.add.reduceat(parts, block.starts, axis=1)
    return sums


def _states_near(
    tags: Tags, terms: MergedTerms, blocks: list[_Block], coin: float, unseen: Array
) -> States:
    """The states of some depths that one coin serves."""
    coins = Coins(tags, np.full(len(tags.values), coin))
    at = coins.frequencies(15, FOURIER_TERM)
    values = _value_spectra(tags, terms, blocks, coins.known_unseen(at), unseen)
    at_depth = coins.whole(at) * np.exp(-1j * np.outer(unseen, at.of_size))
    # [1 and then each value, depth, sum of steps]: times the chance of that sum.
    weights = _by_sum(np.concatenate([np.ones_like(values[:1]), values]) * at_depth, at)
    weights /= weights[0].sum(axis=1, keepdims=True)
    steps = _sums_in_the_grid(tags, unseen, at.columns)
    weights = np.take_along_axis(weights, steps[None] % at.columns, axis=2)
    depth, place = np.nonzero(weights[0] > RAREST_COUNT)
    chance, *weighted = weights[:, depth, place]
    return States(unseen[depth], steps[depth, place], chance, np.array(weighted) / chance)


def _value_spectra(
    tags: Tags, terms: MergedTerms, blocks: list[_Block], factors: Array, unseen: Array
) -> Array:
    """[value, depth, frequency]: the terms' sums, given that their cards are among the unseen."""
    by_size = _by_size(tags, terms, blocks, factors)
    cards = np.arange(by_size.shape[1])
    fits = cards <= unseen[:, None]
    # [depth, cards]: one over the chance that so many given cards are all unseen.
    ratios = (tags.shoe.size - cards[:-1]) / (unseen[:, None] - cards[:-1]).clip(1)
    given_unseen = np.hstack([np.ones((len(unseen), 1)), ratios.cumprod(axis=1)]) * fits
    spectra = (given_unseen @ by_size.view(float)).view(complex)
    # A round that outlasts the unseen cards is taken as it is in the full shoe.
    return spectra + ~fits @ _by_size(tags, terms, blocks, np.ones((len(tags.values), 1), complex))


def _sums_in_the_grid(tags: Tags, unseen: Array, length: int) -> Array:
    """[depth, place]: a run of sums around the mean, moved to cover those that can come."""
    lowest, highest = np.array([tags.sum_range(cards) for cards in unseen.tolist()]).T
    first = (np.rint(unseen * tags.mean).astype(int) - length // 2).clip(min=lowest)
    return np.minimum(first, highest + 1 - length)[:, None] + np.arange(length)


def _by_sum(spectra: Array, at: Frequencies) -> Array:
    """[..., sum of steps], modulo the grid's length."""
    columns, starts = np.unique(at.column, return_index=True)
    grid = np.zeros((*spectra.shape[:-1], at.columns), complex)
    grid[..., columns] = np.add.reduceat(spectra, starts, axis=-1)
    return np.fft.fft(grid).real


def _extend_to_the_last_cards(states: States, fresh: Array) -> None:
    """The last few depths borrow the values at their density, and keep the full shoe's mean."""
    known = states.some(states.unseen == FEWEST_VALUED)
    for unseen in range(states.unseen[-1], FEWEST_VALUED):
        if (here := states.unseen == unseen).any():
            for values, borrowed, mean in zip(states.values, known.values, fresh):
                found = np.interp(
                    states.steps[here] / unseen, known.steps / FEWEST_VALUED, borrowed
                )
                values[here] = found + mean - found @ states.chance[here]
