import click

import fabgen
from fabgen.cli import SAID_NO
from fabgen.cli.options import design_options, json_option, methods_option, strict_option
from fabgen.cli.terminal import say, say_findings, say_json

_CLOSING = {
    "yes": "passes.",
    "no": "does not pass.",
    "unknown": "has no known fault, but not all could be decided.",
}


@click.command("check")
@click.argument("design")
@methods_option
@strict_option
@json_option
@design_options
def command(
    design: str,
    methods: tuple[str, ...],
    strict: bool,
    as_json: bool,
    settings: tuple[str, ...],
    workshop: str | None,
) -> None:
    """Say whether a design plays and its parts fit."""
    loaded = fabgen.load(design, settings, workshop)
    report = fabgen.check(loaded, methods, strict=strict)
    if as_json:
        say_json(report.as_json())
    else:
        say_findings(report.findings)
        say(f"{loaded.name} {_CLOSING[report.verdict]}")
    if report.verdict == "no":
        raise SystemExit(SAID_NO)
