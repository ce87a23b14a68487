import click

from bjodds import analysis
from bjodds.cli.options import GameOptions, Output, common_options


@click.command()
@click.argument("first", metavar="RULES")
@click.argument("second", metavar="RULES")
@common_options
def compare(options: GameOptions, output: Output, first: str, second: str) -> None:
    """The cells and the edge that differ between two games.

    The options apply to both games.

    \b
    Examples:
      bjodds compare "6D S17" "2D H17 LS"
      bjodds compare american european
    """
    output.show(analysis.compare(options.game(first), options.game(second)))
