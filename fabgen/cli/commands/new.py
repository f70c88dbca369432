import click

import fabgen
from fabgen.cli.terminal import quoted, say


@click.command("new")
@click.argument("name")
@click.argument("file", required=False)
def command(name: str, file: str | None) -> None:
    """Copy a design from the catalogue, to edit.

    FILE is by default NAME.toml, and - is standard output. The NAME `workshop` gives a
    workshop file.
    """
    if file == "-":
        click.echo(fabgen.new(name), nl=False)
        return
    file = file or f"{name.lower()}.toml"
    fabgen.new(name, file)
    then = f"Then: fabgen build {quoted(file)}"
    then = "Enter your machines in it." if name.lower() == "workshop" else then
    say(f"Wrote {file}, for you to edit. {then}")
