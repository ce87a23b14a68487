"""Writes the charts in this folder, and their index: python tables/regenerate.py"""

from itertools import product
from pathlib import Path

from bjodds import Game
from bjodds.output.page import environment
from bjodds.output.report import Report

FOLDER = Path(__file__).parent
DECKS = (1, 2, 6, 8)
COLUMNS = ("Dealer on soft 17", "Double after a split", "Surrender", "House edge")
OTHER_GAMES = {
    "european": "European: 6 decks, no hole card, double on 9-11, one split",
    "6D S17 DAS ENHC": "6 decks, no hole card, double on any two cards and after a split",
    "6D H17 DAS 6:5": "6 decks, dealer hits soft 17, a natural pays 6:5",
}


def files() -> dict[str, str]:
    """Each generated file's name and text."""
    made = {}

    def add(rules: str, *described: str) -> tuple[list[str], str]:
        chart, name = Game.parse(rules).chart(), rules.lower().replace(" ", "-").replace(":", "to")
        made[f"{name}.html"] = str(chart.render("html"))
        made[f"{name}.csv"] = str(chart.render("csv"))
        return [*described, f"{-chart.ev:.3%}"], name

    groups = []
    for decks in DECKS:
        rows = [
            add(f"{decks}D {soft_17} {das} {surrender}", *words)
            for (soft_17, das, surrender), words in zip(
                product(("S17", "H17"), ("DAS", "NDAS"), ("NS", "LS")),
                product(("stands", "hits"), ("yes", "no"), ("no", "late")),
            )
            if das == "DAS" or surrender == "NS"
        ]
        groups.append((f"{decks} deck{'s' * (decks > 1)}", COLUMNS, rows))
    others = [add(rules, words) for rules, words in OTHER_GAMES.items()]
    groups.append(("Other games", ("Rules", "House edge"), others))
    setting = [
        "Count the decks, read the felt for soft 17, and ask the dealer about doubling after a "
        "split and surrender. Unless a row says otherwise, the dealer peeks, a natural pays 3:2, "
        "any two cards may double, and pairs but aces split to four hands."
    ]
    notes = ['For any other table, run: bjodds chart --rules "4D H17 RSA" -o chart.html']
    report = Report("Find your table's chart", setting, (), {}, notes=notes)
    template = environment().from_string((FOLDER / "index.jinja").read_text())
    return made | {"index.html": template.render(report=report, groups=groups) + "\n"}


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
