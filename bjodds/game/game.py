"""The library's front door: a game checks a question, has the engine solve it, and remembers."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

from bjodds.cards.shoe import Shoe
from bjodds.charts.basic import BasicChart
from bjodds.charts.layout import heading
from bjodds.declaration.declaration import Declaration
from bjodds.engine.analyzer import Analyzer
from bjodds.engine.chances.inner_sum import compiled_once_it_pays
from bjodds.errors import BjoddsError, check_flag, check_type
from bjodds.game.hand_result import HandValues, OpeningValues
from bjodds.game.hand_valuer import HandValuer
from bjodds.game.questions import read_question
from bjodds.game.round_result import DealerOdds, Edge
from bjodds.game.setting_up import as_rules as as_rules
from bjodds.game.setting_up import as_shoe, traits_of, with_decks, with_knowledge
from bjodds.game.strategy_names import STRATEGIES, Player
from bjodds.game.strategy_names import StrategyName as StrategyName
from bjodds.game.strategy_names import describe as describe
from bjodds.game.strategy_names import resolve as resolve
from bjodds.output.result import Number
from bjodds.rules.compiling import preset
from bjodds.rules.rules import Rules
from bjodds.rules.setting import Setting
from bjodds.rules.text import RuleText, parse_rules, read_rule_text
from bjodds.support.cores import one_blas_thread

if TYPE_CHECKING:
    from bjodds.cards.at_count import ShoeAtCount
    from bjodds.switch.analyzer import SwitchAnalyzer

AnyCards = str | int | Iterable[int | str]
_NOT_FOR_SWITCH = (
    "This analysis is for a game of one hand, and SWITCH deals two whose cards may be swapped. "
    "For Switch, use edge, ev, chart, compare, dealer or simulate."
)


class Game:
    """Rules and a shoe. With `exact`, values are Fractions and decisions are compared exactly.

    The player may know a `first_card` before the bet, or have a `hole_read`: "exact", "paint", or
    groups of cards such as "A2345/6789/T".
    """

    def __init__(
        self,
        rules: Rules | Declaration | str | None = None,
        shoe: "Shoe | ShoeAtCount | str | Iterable[int] | None" = None,
        *,
        exact: bool = False,
        hole_read: str | None = None,
        first_card: int | str | None = None,
    ) -> None:
        check_flag("exact", exact)
        self._text, self.exact = rules if isinstance(rules, str) else "", exact
        self.count: ShoeAtCount | None = shoe if hasattr(shoe, "unseen_steps") else None  # type: ignore[assignment]
        given = as_rules(rules)
        self.shoe = as_shoe(self.count.shoe if self.count else shoe, preset(given))  # type: ignore[arg-type]
        if (decks := self.shoe.whole_decks or given.decks) != given.decks:
            given = with_decks(given, decks)
        self.rules = given if isinstance(given, Rules) else None  # None for a declared game.
        self.declaration = with_knowledge(preset(given), hole_read, first_card)
        if self.declaration.first_card:
            self.shoe.require([self.declaration.first_card], "The first card needs")
        self.two_hands = self._switch_analyzer() if self.declaration.switch else None
        self._one_hand = (
            self.two_hands.one_hand
            if self.two_hands
            else Analyzer(self.declaration, self.shoe, self.count, exact=exact)
        )
        self.table = self._one_hand.table
        self.setting = Setting(self.rules, self.shoe, self.declaration, traits_of(self.table))
        if self.count:
            self._check_count(self.count)
            self.setting = self.setting._replace(dealing=f"{self.count}.", at_count=True)

    @classmethod
    def parse(
        cls,
        text: str = "",
        shoe: Shoe | str | Iterable[int] | None = None,
        *,
        exact: bool = False,
        hole_read: str | None = None,
        first_card: int | str | None = None,
        **rules: Any,
    ) -> Self:
        """From text such as "6D H17 DAS LS". Keywords, the fields of `Rules`, override it."""
        game = cls(
            parse_rules(text, **rules),
            shoe,
            exact=exact,
            hole_read=hole_read,
            first_card=first_card,
        )
        game._text = text
        return game

    def with_shoe(self, shoe: "Shoe | ShoeAtCount", *, exact: bool = False) -> "Game":
        """The same game, dealt from another shoe."""
        return self._maker(exact)(shoe)

    def build_on(self, other: "Game") -> Self:
        """Lets it use what a like game has solved, where that holds here too."""
        self._one_hand.build_on(other._one_hand)
        return self

    def _maker(self, exact: bool) -> "partial[Game]":
        return partial(type(self), self.rules or self.declaration, exact=exact, **self.knowledge)

    @property
    def analyzer(self) -> Analyzer:
        """The engine, for a game of one hand. Every other analysis reaches it here, so that none
        can answer for one hand of Switch as if it were the round.
        """
        if self.two_hands:
            raise BjoddsError(_NOT_FOR_SWITCH)
        return self._one_hand

    @property
    def knowledge(self) -> dict[str, Any]:
        """What the player knows beyond the usual, as this class's keywords."""
        known = {name: getattr(self.declaration, name) for name in ("hole_read", "first_card")}
        return {name: value for name, value in known.items() if value}

    @property
    def cards_seen(self) -> int:
        """How many cards the player has seen of a round at its first decision."""
        return 2 + self.declaration.face_up

    @property
    def rule_text(self) -> RuleText:
        """What the text of the rules said, if the game was made from text."""
        return read_rule_text(self._text)

    @property
    def penetration(self) -> float | None:
        """The share of the shoe that is dealt, if the text of the rules gave one."""
        return self.rule_text.penetration_under(self.rules) if self.rules else None

    def __repr__(self) -> str:
        return f"<Game {self.setting.shorthand}, shoe {self.count or self.shoe}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy solves afresh."""
        return self._maker(self.exact), (self.count or self.shoe,), {"_text": self._text}

    @one_blas_thread
    def ev(
        self,
        hand: AnyCards,
        upcard: AnyCards | None = None,
        strategy: StrategyName = "composition",
        *,
        doubled: int = 0,
        free: bool = False,
        hole: int | str | None = None,
        other: AnyCards | None = None,
    ) -> HandValues:
        """Each legal action's value, with later decisions made by the strategy.

        The hand has been `doubled` so many times, and is a split hand with a `free` bet or not.
        With a hole read, `hole` is what was read: a card, a group's name, "paint" or "no paint".
        Under SWITCH, `other` is the other hand's first two cards. For a hand of two cards as dealt,
        the actions are then "keep" and "switch", each the sum of both hands.
        """
        check_flag("free", free)
        check_type(doubled, Real, "doubled", "a number")
        asked, start = read_question(self.declaration, hand, upcard, hole)
        bet = self.table.bet_held(doubled, free=free, suits=asked.suits)
        if other is None:
            return self._valuer(strategy).hand(asked, start, bet)
        if not self.two_hands:
            raise BjoddsError("--other is the second hand of Switch. Add SWITCH to the rules.")
        from bjodds.game.swaps import beside_another

        valuer = self._valuer(strategy)
        return beside_another(self.two_hands, valuer, (hand, other), asked, start, bet)

    @one_blas_thread
    def ev_all(self, strategy: StrategyName = "composition") -> OpeningValues:
        """Every two-card hand against all that the dealer can show."""
        return self._valuer(strategy).openings()

    @one_blas_thread
    def chart(self, cards: bool | None = None) -> BasicChart:
        """The best strategy by totals and pairs. With `cards`, a cell may change with the number of
        cards; by default it may where the rules pay for that.
        """
        by_cards = self._one_hand.counts_cards if cards is None else cards
        check_flag("cards", by_cards)
        if self.two_hands:
            return self.two_hands.chart(self.setting, by_cards=by_cards)
        return BasicChart(self.setting, *self.analyzer.chart(by_cards=by_cards))

    @one_blas_thread
    def round_ev(self, strategy: StrategyName = "composition") -> Number:
        """The player's value for a round: the house edge, negated. In Switch, it is for one bet."""
        player = resolve(strategy)
        with compiled_once_it_pays() if player == "composition" else nullcontext():
            return self.bounded_round_ev(player)[0]

    def bounded_round_ev(self, player: Player) -> tuple[Number, float]:
        """The same, with the most by which it may fall short."""
        return (self.two_hands or self.analyzer).round_value(player)

    @one_blas_thread
    def edge(self, strategy: StrategyName | None = None) -> Edge:
        """The round's value under both built-in strategies, and under another if one is given."""
        given = resolve("basic" if strategy is None else strategy)
        players: dict[str, Player] = {name: name for name in STRATEGIES}
        if not isinstance(given, str):
            players["file"] = given
        found = {name: self.bounded_round_ev(player) for name, player in players.items()}
        values = {name: value for name, (value, _) in found.items()}
        insured = None
        if self.declaration.hole_read or self.declaration.first_card:
            insured = {
                name: value + self.analyzer.insurance_gain(by_hand=name == "composition")
                for name, value in values.items()
            }
        bound = max(bound for _, bound in found.values())
        return Edge(self.setting, values, describe(given), bound, insured)

    @one_blas_thread
    def dealer(self) -> DealerOdds:
        """The chance of each final total, by what the dealer shows, before the peek."""
        found, columns = self._one_hand.dealer(), self.table.layout.columns
        return DealerOdds(self.setting, {heading(column): found.get(column) for column in columns})

    def _switch_analyzer(self) -> "SwitchAnalyzer":
        from bjodds.switch.analyzer import SwitchAnalyzer

        if self.count:
            raise BjoddsError(
                "SWITCH cannot be valued at a count: the counting model is for one hand. Leave out "
                "the count, or give the cards that are gone with --seen."
            )
        return SwitchAnalyzer(self.declaration, self.shoe, exact=self.exact)

    def _valuer(self, strategy: StrategyName) -> HandValuer:
        given = resolve(strategy)
        player = self.two_hands.for_one_hand(given) if self.two_hands else given
        return HandValuer(self.setting, self._one_hand, player, describe(given))

    def _check_count(self, count: "ShoeAtCount") -> None:
        check_only_face_up(self, "Values at a count")
        if self.exact:
            raise BjoddsError("Values at a count have no fractions. Leave out --exact.")
        self.analyzer.check_cards_last()
        if not self.analyzer.measure.likelihood:
            raise BjoddsError(
                f"No {count.unseen} cards of this shoe leave a running count of "
                f"{count.running_count:+g}. Try the next one."
            )


def check_game(game: Game) -> None:
    check_type(game, Game, "The game", 'a Game, as in Game.parse("6D")')


def check_uncounted(game: Game, what: str) -> None:
    """For the analyses that begin with a shuffle, or that take cards from the shoe."""
    check_game(game)
    if game.count:
        raise BjoddsError(f"{what} cannot be given for a game at a count. Leave out the count.")


def check_only_face_up(game: Game, what: str) -> None:
    """A count is for a player who knows only the cards that are face up."""
    for keyword in game.knowledge:
        option = f"--{keyword.replace('_', '-')}"
        raise BjoddsError(
            f"{what} cannot be given with {option}: the counting model knows only the cards that "
            "are face up. Leave it out."
        )
