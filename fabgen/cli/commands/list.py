import click

import fabgen
from fabgen.cli.options import json_option
from fabgen.cli.terminal import say, say_json


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """Show the catalogue of designs."""
    designs = fabgen.catalogue()
    if as_json:
        say_json(designs)
        return
    width = max(len(design["name"]) for design in designs)
    for kind in sorted({design["kind"] for design in designs}):
        say(click.style(kind.capitalize(), bold=True))
        for design in designs:
            if design["kind"] == kind:
                say(f"  {design['name']:{width}}  {design['summary']}")
