import click

from bjodds.cli.options import GameOptions, Output, common_options, exact_option


@click.command()
@exact_option
@common_options
def dealer(options: GameOptions, output: Output, exact: bool) -> None:
    """The dealer's final totals, by upcard.

    \b
    Examples:
      bjodds dealer --decks 2 --h17
      bjodds dealer --decks 1 --seen "5 5 K" --exact --format json
    """
    output.show(options.game(exact=exact).dealer())
