import click

import fabgen
from fabgen.cli.terminal import say_json


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of design files, for editors."""
    say_json(fabgen.schema())
