from collections.abc import Callable

import click

from bjodds.cli.options import GameOptions, Output, count_options, game_options, output_options
from bjodds.errors import BjoddsError
from bjodds.game import Game
from bjodds.output.formats import PICTURE_FORMATS

_EXCEPTIONS_ON_A_SCREEN = 25


@click.command()
@click.option("--values", is_flag=True, help="Show each cell's value.")
@click.option("--exceptions", is_flag=True, help="List the hands that do not play as their total.")
@click.option(
    "--top", type=click.IntRange(1), help="How many exceptions. [default: 25 in a table, else all]"
)
@click.option("--title", default="", help="A heading for the chart.")
@click.option(
    "--size",
    type=click.Choice(["page", "pocket"], False),
    help="For svg, png and pdf. [default: page]",
)
@game_options
@count_options
@output_options(pictures=True)
def chart(
    options: GameOptions,
    output: Output,
    at_count: Callable[[Game], Game],
    values: bool,
    exceptions: bool,
    top: int | None,
    title: str,
    size: str | None,
) -> None:
    """The basic-strategy chart and its house edge.

    \b
    Examples:
      bjodds chart --decks 6
      bjodds chart --rules "2D H17 DAS LS" -o chart.html
      bjodds chart --size pocket -o card.pdf
      bjodds chart --decks 1 --exceptions
      bjodds chart --true-count 3
    """
    if values and exceptions:
        raise BjoddsError("--values and --exceptions are different tables. Give one of them.")
    if size and output.format not in PICTURE_FORMATS:
        raise BjoddsError("--size is for a picture. Add -o card.pdf, card.svg or card.png.")
    if top and not exceptions:
        raise BjoddsError("--top is for the list of exceptions. Add --exceptions.")
    basic = at_count(options.game()).chart().titled(title)
    if exceptions:
        output.show(
            basic.exceptions(top or (_EXCEPTIONS_ON_A_SCREEN if output.format == "table" else None))
        )
    elif values:
        output.show(basic.values())
    else:
        output.show(basic, **({"size": size} if size else {}))
