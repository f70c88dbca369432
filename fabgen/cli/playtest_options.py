"""The options of the commands that have computer players."""

import click

from fabgen.cli.options import F, game_option, scheduler_option

player_option = click.option(
    "--player",
    type=click.Choice(["random", "greedy", "search"], case_sensitive=False),
    help="How the computer plays.",
)
workers_option = click.option(
    "--workers", type=int, metavar="N", help="Local processes. By default, one a core."
)


def playtest_options(command: F) -> F:
    """Adds the arguments of ``fabgen.playtest``."""
    options = [
        game_option,
        click.option(
            "--games", type=int, metavar="N", help="Games to play. By default, to suit the game."
        ),
        player_option,
        click.option(
            "--duels", type=int, metavar="N", help="Games between a stronger and a weaker player."
        ),
        click.option("--seed", type=int, default=0, help="Another seed gives other games."),
        workers_option,
        scheduler_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command
