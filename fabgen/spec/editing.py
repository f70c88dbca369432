"""Settings written into a design file's text, which keeps its comments and its order."""

from collections.abc import Mapping
from typing import Any

import tomlkit

#: A list that would be longer than this on one line gets a line for each item.
_LINE = 80


def edited(text: str, settings: Mapping[str, Any]) -> str:
    """Keys are dotted as for ``--set``, and a value of None takes its key out.

    >>> print(edited("[board]\\npitch = 20  # wide\\n", {"board.pitch": 25}), end="")
    [board]
    pitch = 25  # wide
    """
    document = tomlkit.parse(text)
    for key, value in settings.items():
        _put(document, key.split("."), value)
    return tomlkit.dumps(document)


def _put(table: Any, path: list[str], value: Any) -> None:
    name = next((typed for typed in table if typed.lower() == path[0]), path[0])
    if len(path) == 1:
        if value is not None:
            table[name] = _item(value)
        elif name in table:
            del table[name]
        return
    if name not in table:
        if value is None:
            return
        table[name] = {}
    inner, rest = table[name], path[1:]
    tables = list(inner) if isinstance(inner, list) else [inner]
    if named := [one for one in tables if len(rest) > 1 and _name_of(one) == rest[0]]:
        tables, rest = named, rest[1:]
    for one in tables:
        _put(one, rest, value)


def _name_of(table: Any) -> str:
    values = {key.lower(): value for key, value in table.items()}
    return str(values.get("name", values.get("rules", ""))).strip().lower()


def _item(value: Any) -> Any:
    if isinstance(value, str) and "\n" in value:
        # TOML drops a newline straight after the opening quotes, so that a map can start flush.
        escaped = (tomlkit.string(line).as_string()[1:-1] for line in value.split("\n"))
        return tomlkit.value('"""\n' + "\n".join(escaped) + '"""')
    if not isinstance(value, list | tuple):
        return value
    items = tomlkit.array()
    items.extend(map(_inline, value))
    return items.multiline(len(items.as_string()) > _LINE)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table
