"""The compiled loop, which deals and plays rounds card by card. Every rule comes to it as a table.

It reads no constant of another file: numba's cache would keep the old value when that changed.
"""

from typing import Any, NamedTuple

import numpy as np

from bjodds.errors import BjoddsError, needs_extra
from bjodds.support.arrays import Array

try:
    with needs_extra("simulate", "Simulating"):
        from bjodds.support.compiling import compiled
except ImportError as error:  # As under a NumPy that is too new for it.
    raise BjoddsError(
        f"Simulating needs numba, which failed to load: {error}. Run: pip install --upgrade numba"
    ) from error

# A policy holds places in this. The actions that take a card stand together.
ACTIONS = ("stand", "hit", "double", "triple", "quadruple", "split", "surrender")
_STAND, _HIT, _DOUBLE, _TRIPLE, _QUADRUPLE, _SPLIT, _SURRENDER = range(len(ACTIONS))
DEALER_DRAWS = NO_CARD = -1
MARKED = 16  # Added to the cards of a rank that count differently, as red sevens do.
_SAMPLES = 8192  # Where there would be more shoes than this, a sample is several: that is quicker.
# Places in the state. Undealt cards lie before LEFT, and the discards from ROUND_START on.
_RANDOM, _LEFT, _ROUND_START, _RESHUFFLED, _RAN_OUT = range(5)
# The steps and the aces that have been dealt, and the steps and cards of those that are not seen.
_STEPS_DEALT, _ACES_DEALT, _STEPS_HIDDEN, _CARDS_HIDDEN = range(5, 9)


class Pack(NamedTuple):
    """The cards, and how they are counted. A card is its rank, from 0, perhaps MARKED."""

    cards: Array
    infinite: bool
    first_card: int  # The counter's, if it is known, or NO_CARD. It is not among `cards`.
    cut: int  # A round starts only while fewer cards than this are gone.
    steps: Array  # [card]: what it adds to the running count.
    # [unseen cards]: a count's place in the tables is the steps seen times one, plus the other.
    count_scale: Array
    count_shift: Array


class House(NamedTuple):
    """The rules. Hands are the lattice's, and then a few more.

    For the player, those are a bust, and an ace and a ten that a swap has made. For the dealer,
    there is a bust for each outcome.
    """

    after: Array  # [hand, rank]
    dealer_after: Array  # [hand, rank]
    outcome: Array  # [hand]: the dealer's, or DEALER_DRAWS.
    natural: int  # That hand.
    natural_outcome: Array  # [upcard]: it tells a natural that ends the round from a late one.
    peeks: Array  # [upcard]
    face_up: int
    start: Array  # [upcard, hole card, 2]: what the player sees. A read may divide a rank in two.
    second_start: Array  # [hole card]: the chance of the second of those.
    most_hands: Array  # [rank]
    split_bet: Array  # [rank, whether the hand is after the first]
    raised: Array  # [double or triple or quadruple, bet, hand]: the next bet.
    kind_chances: Array  # [hand of two cards, kind of suits]: of this kind or an earlier one.
    same_suit: Array  # [hand, rank]: the chance that such a card keeps the hand's suit paid for.
    by_suits: Array  # [bet, kind of suits]: the bet once its suits are seen. Kind 0 is mixed.
    payoff: Array  # [whether it surrenders, bet, hand]
    split: Array  # [whether any of its hands is live]: the payoff of the split itself.
    live: Array  # [payoff]
    meets_dealer: Array  # [payoff]
    results: Array  # [payoff, outcome]
    insurable: Array  # [hand]
    insurance_pays: Array  # [whether the dealer has a natural]


class Seats(NamedTuple):
    """Who plays, and how. The others sit first, and follow plan 0."""

    others: int
    hands: Array  # [count]
    bets: Array  # [count]: on each hand.
    departs: bool  # Whether the count changes any play.
    insures: Array  # [count]
    plan: Array  # [count]
    policy: Array  # [plan, 0 or the split rank + 1, bet]: a place in `policies`.
    policies: Array  # [policy, start, hand]
    # In Switch, the counter has two seats. In any other game these are empty.
    swaps: Array  # [four ranks as they are dealt, start]
    plan_beside: Array  # [rank, rank]: by the other hand's first two cards.


class Habits(NamedTuple):
    """What the counter sees, and when the counter takes a seat."""

    seated: Array  # [whether seated in the round before, count]
    seated_at_shuffle: bool
    hands_watched: int  # Those dealt in the counter's place while the counter only watches.
    face_down: bool  # Whether the others' cards are seen only when the round is over.
    steps_an_ace: int  # What each spare ace adds to the running count, for bets.
    spare_aces: Array  # [unseen cards]: those beyond the usual share, if none had been seen.


class SideBetTable(NamedTuple):
    """A side bet by the ranks of a deal. Faces and suits fall at random, as in the full shoe."""

    made: Array  # [count]
    reads_player: bool
    dealer_cards: int  # How many it reads: 0, 1, 2, or 3 for the whole hand.
    keys: Array  # [deal]: those that may pay, in order. A last key is above them all.
    chances: Array  # [deal, prize]: of this prize or an earlier one.
    pays: Array  # [deal, prize]


def rare_steps_needed(
    pack: Pack, house: House, seats: Seats, habits: Habits, side: SideBetTable
) -> Any:
    """True if `play` needs any of its rarer steps, and otherwise None.

    numba compiles a separate loop for None. It lacks those steps, and so is quicker.
    """
    of_the_game = pack.first_card != NO_CARD or house.second_start.any() or seats.swaps.size
    of_the_counter = habits.face_down or habits.steps_an_ace or not habits.seated.all()
    return True if of_the_game or of_the_counter or side.made.any() else None


@compiled()
def deal_key(player: int, upcard: int, dealers_rest: int) -> int:
    """`player` is ten times the lower rank plus the higher. The rest has four bits a rank."""
    return (10 * player + upcard) << 40 | dealers_rest


@compiled()
def side_bet_result(side: SideBetTable, key: int, luck: float) -> float:
    deal = np.searchsorted(side.keys, key)
    if side.keys[deal] == key:
        for prize in range(side.pays.shape[1]):
            if luck < side.chances[deal, prize]:
                return side.pays[deal, prize]
    return -1.0


@compiled()
def play(
    pack: Pack,
    house: House,
    seats: Seats,
    habits: Habits,
    side: SideBetTable,
    needs_rare_steps: bool | None,
    seed: int,
    rounds: int,
) -> tuple[Any, ...]:
    """Plays whole shoes until that many rounds are done. Returns:

    - the products with each other of a sample's sums (1, rounds, rounds played, result, result
      squared), added up over samples of whole shoes;
    - by the count and whether the counter is seated, with bets of one unit: the rounds, the sum of
      their results, of their squares, and of the squares of each hand's result;
    - whether a round needed more cards than there are.
    """
    # Counting references is slow. So arrays are taken out of their tuples once, and the steps below
    # avoid reading an array on only one side of a choice.
    _, infinite, first_card, cut, steps, count_scale, count_shift = pack
    after, dealer_after, outcome_of, natural, natural_outcome, peeks, face_up = house[:7]
    start_of, second_start, most_hands, split_bet, raised = house[7:12]
    kind_chances, same_suit, by_suits, payoff_of, split, live = house[12:18]
    meets_dealer, results, insurable, insurance_pays = house[18:]
    others, hands_at, bets, departs, insures, plan_at, policy_of, policies = seats[:8]
    swaps, plan_beside = seats[8:]
    seated_at, seated_at_shuffle, hands_watched, face_down, steps_an_ace, spare_aces = habits
    side_made, side_reads_player, side_dealer_cards = side[:3]

    cards, size, counts = pack.cards.copy(), len(pack.cards), len(bets)
    most_seats = others + max(hands_at.max(), hands_watched)
    has_suits, swapped_21 = by_suits.shape[1] > 1, len(after) + 1
    rare = needs_rare_steps is not None  # The compiler knows this, and drops the steps not taken.
    reads_faces, is_switch = rare and second_start.any(), rare and swaps.size > 0
    first_cards, second_cards = np.zeros(most_seats, np.uint8), np.zeros(most_seats, np.uint8)
    openings = np.zeros(most_seats, np.uint16)  # [seat]: the hand of its first two cards.
    plans = np.zeros(most_seats, np.uint16)  # [seat]: its plan, where the count changes no play.
    plans[others:] = plan_at[0]
    last_payoff = np.zeros(most_seats, np.uint32)  # [seat]: where its payoffs end.
    payoffs = np.zeros(most_seats * (most_hands.max() + 1), np.uint32)
    by_shoe, by_count, sample = np.zeros((5, 5)), np.zeros((counts, 2, 4)), np.ones(5)
    state, used_by_a_draw = np.zeros(9, np.int64), int(not infinite)
    state[_RANDOM], least_in_a_sample = seed, rounds // _SAMPLES

    def random_bits() -> Any:
        """48 of them, by the SplitMix64 generator."""
        bits = np.uint64(state[_RANDOM]) + np.uint64(0x9E3779B97F4A7C15)
        state[_RANDOM] = bits
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        return ((bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)) >> np.uint64(16)

    def luck() -> float:
        """From 0 up to 1."""
        return random_bits() / 2.0**48

    def draw() -> Any:
        """One step of a Fisher-Yates shuffle."""
        if state[_LEFT] == 0:  # As in a casino, the discards finish the round.
            for place in range(size // 2):
                cards[place], cards[size - 1 - place] = cards[size - 1 - place], cards[place]
            state[_LEFT], state[_RESHUFFLED] = max(size - state[_ROUND_START], 1), True
            state[_RAN_OUT] |= state[_ROUND_START] == size
            state[_ROUND_START] = size
        left = state[_LEFT]
        state[_LEFT] = left - used_by_a_draw
        chosen, last = (random_bits() * np.uint64(left)) >> np.uint64(48), np.uint64(left - 1)
        card = cards[chosen]
        cards[chosen], cards[last] = cards[last], card
        state[_STEPS_DEALT] += steps[card]
        state[_ACES_DEALT] += rare and card == 0
        return card

    def rank(card: Any) -> Any:
        return card & np.uint8(MARKED - 1)

    def count(steps_seen: float, unseen: int) -> int:
        """Its place in the tables."""
        at = np.uint64(min(unseen, size))
        return min(max(int(steps_seen * count_scale[at] + count_shift[at]), 0), counts - 1)

    def betting_count() -> int:
        spare = spare_aces[state[_LEFT]] - state[_ACES_DEALT]
        return count(state[_STEPS_DEALT] + steps_an_ace * spare, state[_LEFT]) if counts > 1 else 0

    def playing_count() -> int:
        unseen = state[_LEFT] + state[_CARDS_HIDDEN]
        return count(state[_STEPS_DEALT] - state[_STEPS_HIDDEN], unseen)

    def hide_since(steps_dealt: int, left: int) -> None:
        """The cards dealt since the shoe was in that state are not seen until the round is over."""
        state[_STEPS_HIDDEN] += state[_STEPS_DEALT] - steps_dealt
        state[_CARDS_HIDDEN] += max(left - state[_LEFT], 0)

    def with_suits(bet: Any, hand: Any) -> Any:
        """The bet on two cards once their suits are seen."""
        drawn, kind = luck(), 0
        for earlier in range(by_suits.shape[1] - 1):
            kind += drawn >= kind_chances[hand, earlier]
        return by_suits[bet, kind]

    def deal(taken: int) -> tuple[Any, Any]:
        """Gives two cards to each seat that is taken. Returns the ranks of the dealer's two."""
        state[_ROUND_START] = state[_LEFT]
        state[_STEPS_HIDDEN] = state[_CARDS_HIDDEN] = 0
        for seat in range(taken):
            steps_dealt, left = state[_STEPS_DEALT], state[_LEFT]
            is_known = rare and first_card != NO_CARD and seat == others
            first = np.uint8(first_card) if is_known else rank(draw())
            second = rank(draw())
            first_cards[seat] = first
            if rare:  # Only Switch and side bets read it.
                second_cards[seat] = second
            openings[seat] = after[after[0, first], second]
            if rare and face_down and seat < others:
                hide_since(steps_dealt, left)
        up, hole = draw(), draw()
        if departs:  # Only the playing count leaves these out.
            state[_STEPS_HIDDEN] += steps[hole] * (face_up < 2) + steps[up] * (face_up < 1)
            state[_CARDS_HIDDEN] += 2 - face_up
        return rank(up), rank(hole)

    def switch(start: Any) -> None:
        """Swaps the second cards of the two hands if that is the play, and chooses their plans."""
        first, second = first_cards, second_cards
        if swaps[first[0], second[0], first[1], second[1], start]:
            second[0], second[1] = second[1], second[0]
            for seat in range(2):
                hand = after[after[0, first[seat]], second[seat]]
                openings[seat] = swapped_21 if hand == natural else hand
        for seat in range(2):
            plans[seat] = plan_beside[first[1 - seat], second[1 - seat]]

    def choose(seat: int, pair: int, bet: Any, start: Any, hand: Any) -> Any:
        plan = plans[np.uint8(seat)]
        if departs and seat >= others:
            plan = plan_at[playing_count()]
        return policies[policy_of[plan, pair, bet], start, hand]

    def play_seat(seat: int, start: Any, stopped: bool, ended: int) -> tuple[int, bool]:
        """Plays its hand, and any that are split from it. If `stopped`, no card may be drawn.

        Its payoffs go after the `ended` of earlier seats. Returns how many there then are, and
        whether any of its own needs the dealer's total.
        """
        hand, bet, any_live, needs_dealer = openings[seat], np.uint16(0), False, False
        pair, hands, waiting = 0, 1, 0  # After a split: its rank + 1, and the hands yet to play.
        if has_suits:
            bet = with_suits(bet, hand)
        while True:
            action = choose(seat, pair, bet, start, hand)
            if _HIT <= action <= _QUADRUPLE and not stopped:
                if action != _HIT:
                    bet = raised[action - _DOUBLE, bet, hand]
                card = rank(draw())
                if has_suits and bet != by_suits[bet, 0] and luck() >= same_suit[hand, card]:
                    bet = by_suits[bet, 0]
                hand = after[hand, card]
                continue
            if action == _SPLIT and not stopped:
                pair, hands, waiting = first_cards[seat] + 1, 2, 2
            else:
                payoff = payoff_of[np.uint8(action == _SURRENDER), bet, hand]
                payoffs[ended], ended = payoff, ended + 1
                needs_dealer |= meets_dealer[payoff]
                any_live |= live[payoff]
                if not waiting:
                    break
            # The next split hand gets its second card. One of the same rank is split off again.
            second = rank(draw())
            while second == pair - 1 and hands < most_hands[second]:
                hands, waiting, second = hands + 1, waiting + 1, rank(draw())
            hand = after[after[0, pair - 1], second]
            bet, waiting = split_bet[pair - 1, int(waiting < hands)], waiting - 1
            if has_suits:
                bet = with_suits(bet, hand)
        if pair:
            payoffs[ended], ended = split[int(any_live)], ended + 1
        last_payoff[seat] = ended
        return ended, needs_dealer

    def play_dealer(up: Any, hole: Any, must_play: bool) -> tuple[Any, Any]:
        """Returns the outcome, and the cards after the upcard as `deal_key` takes them."""
        dealer, rest = after[after[0, up], hole], 1 << 4 * np.int64(hole)
        while must_play and outcome_of[dealer] == DEALER_DRAWS:
            card = rank(draw())
            dealer, rest = dealer_after[dealer, card], rest + (1 << 4 * np.int64(card))
        outcome = max(outcome_of[dealer], 0)  # Any but a natural, if no hand meets the dealer.
        return (outcome, natural_outcome[up])[int(dealer == natural)], rest

    def settle(taken: int, outcome: Any, insurance: float, betting: Any, seated: Any) -> float:
        """Returns the result of the counter's hands for bets of one unit, and adds it to the sums.

        `insurance` is what that wins on a hand that may take it.
        """
        result, paid = 0.0, last_payoff[others - 1] if others else 0
        for seat in range(others, taken):
            of_hand = insurance if insurance and insurable[openings[seat]] else 0.0
            while paid < last_payoff[seat]:
                of_hand, paid = of_hand + results[payoffs[paid], outcome], paid + 1
            result += of_hand
            by_count[betting, seated, 3] += of_hand * of_hand
        by_count[betting, seated, 0] += 1
        by_count[betting, seated, 1] += result
        by_count[betting, seated, 2] += result * result
        return result

    def settle_side_bet(up: Any, hole: Any, dealers_rest: int) -> float:
        first, second = np.int64(first_cards[others]), np.int64(second_cards[others])
        player = 10 * min(first, second) + max(first, second) if side_reads_player else 0
        rest = (0, 0, 1 << 4 * np.int64(hole), dealers_rest)[side_dealer_cards]
        key = deal_key(player, np.int64(up) if side_dealer_cards else 0, rest)
        return side_bet_result(side, key, luck())

    def play_round(betting: Any, seated: Any) -> float:
        """Returns what the counter wins, in units."""
        taken = others + (hands_at[betting] if seated else hands_watched)
        up, hole = deal(taken)
        has_natural = after[after[0, up], hole] == natural
        insurance = 0.0
        if departs and up == 0:
            insurance = insures[playing_count()] * insurance_pays[int(has_natural)]
        start = start_of[up, hole, np.uint8(reads_faces and luck() < second_start[hole])]
        side_bet, stopped, ended = (
            rare & (seated > 0) & side_made[betting],
            has_natural & peeks[up],
            0,
        )
        if is_switch and not stopped:
            switch(start)
        must_play = side_bet and side_dealer_cards > 2
        for seat in range(taken):
            steps_dealt, left = state[_STEPS_DEALT], state[_LEFT]
            ended, needs_dealer = play_seat(seat, start, stopped, ended)
            must_play |= needs_dealer
            if rare and face_down and seat < others:
                hide_since(steps_dealt, left)
        outcome, dealers_rest = play_dealer(up, hole, must_play)
        won = seated * bets[betting] * settle(taken, outcome, insurance, betting, seated)
        return won + settle_side_bet(up, hole, dealers_rest) if side_bet else won

    def play_shoe() -> None:
        """From a shuffle to the cut card. Adds its rounds to the sample."""
        state[_LEFT], state[_RESHUFFLED] = size, False
        state[_STEPS_DEALT] = state[_ACES_DEALT] = 0
        seated, dealt, played, total, squared = np.uint8(seated_at_shuffle), 0, 0, 0.0, 0.0
        while True:
            betting = np.uint32(betting_count())
            seated = np.uint8(not rare or seated_at[seated, betting])
            won = play_round(betting, seated)
            dealt, played = dealt + 1, played + (seated * bets[betting] > 0)
            total, squared = total + won, squared + won * won
            if state[_RESHUFFLED] or size - state[_LEFT] >= cut:
                break
        for place, amount in enumerate((float(dealt), float(played), total, squared), 1):
            sample[place] += amount

    while rounds > 0 and not state[_RAN_OUT]:
        sample[1:] = 0
        while sample[1] < max(min(least_in_a_sample, rounds), 1):
            play_shoe()
        rounds -= int(sample[1])
        for row in range(5):
            for column in range(row + 1):
                by_shoe[row, column] += sample[row] * sample[column]
    return by_shoe, by_count, state[_RAN_OUT] > 0
