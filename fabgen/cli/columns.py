"""Tables in the terminal."""

from collections.abc import Sequence

import click

from fabgen.cli.terminal import say


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """The first column is set to the left, and the others to the right."""
    cells = [[" ".join(cell.split()) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, (first, *others) in enumerate(cells):
        line = "   ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]).rstrip()
        say(line if number else click.style(line, bold=True))
