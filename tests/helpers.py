import csv
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from hypothesis import strategies as st

from bjodds import Chart, Game, Shoe
from bjodds.charts.layout import Layout
from bjodds.charts.plays import DOUBLED_CODES, LATER_CODES, PAIR_CODES, TOTAL_CODES, Play
from tests.rules.strategies import every_rule
from tests.sharing import shared_analyzers

ROWS = Layout().rows
ROOT = Path(__file__).parent.parent
REFERENCE = Path(__file__).with_name("reference")  # Its README gives each file's source.
COMMAND = [sys.executable, "-m", "bjodds"]


def reference(name):
    return list(csv.DictReader((REFERENCE / f"{name}.csv").read_text().splitlines()))


@cache
@shared_analyzers()
def game(rules="", shoe=None, **options):
    return Game.parse(rules, shoe and Shoe.parse(shoe), **options)


def changed(chart, cells):
    return Chart(chart.cells | cells)


@st.composite
def any_rules(draw):
    """New rules and old, mixed."""
    splits, charlie = st.sampled_from([1, 2, 3, 0, 7]), st.sampled_from([0, 0, 3, 4, 5])
    return replace(draw(every_rule()), switch=False, splits=draw(splits), charlie=draw(charlie))


def random_chart(random, layout=None, *, cards=False):
    def cell(row):
        if row.startswith(("pair", "doubled")):
            return random.choice(PAIR_CODES if "pair" in row else DOUBLED_CODES)
        code, later = random.choice(TOTAL_CODES), random.choice(LATER_CODES)
        changes = cards and code != later and "cards" not in row and random.random() < 0.3
        return str(Play(code, later, random.randint(3, 5))) if changes else code

    layout = layout or Layout()
    return Chart({(row, column): cell(row) for row in layout.rows for column in layout.columns})


@st.composite
def any_chart(draw, rules=None):
    """A plain chart, or one with the rows and columns of these rules, whose cells count cards."""
    random = draw(st.randoms(use_true_random=True))
    return random_chart(random, rules and Game(rules).analyzer.table.layout, cards=bool(rules))


@st.composite
def sparse_shoes(draw):
    """Tens and up to three other ranks, which the oracle can deal out quickly."""
    others = draw(st.dictionaries(st.integers(1, 9), st.integers(1, 4), min_size=2, max_size=3))
    return Shoe.from_counts(
        [*(others.get(card, 0) for card in range(1, 10)), draw(st.sampled_from([12, 9, 6, 3]))]
    )
