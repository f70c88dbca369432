import click

from fabgen.cli.options import DEFAULT_WORKSHOP, workshop_file
from fabgen.cli.terminal import say


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="By default 8321, or any free one."
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option(
    "--workshop",
    metavar="FILE",
    help=f"The machines and stock to start with. By default ./{DEFAULT_WORKSHOP}, if it exists.",
)
def command(port: int | None, no_open: bool, workshop: str | None) -> None:
    """Open the studio: choose, adjust, play and download in a browser."""
    from fabgen.studio import serve

    def ready(address: str) -> None:
        say(f"The studio is at {address}  Ctrl-C stops it.")

    serve(port, workshop_file(workshop), not no_open, ready)
