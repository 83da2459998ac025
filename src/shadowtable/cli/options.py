"""What several commands accept."""

from contextlib import AbstractContextManager
from pathlib import Path

import click

from shadowtable.engine.rules.named import NamedRule
from shadowtable.errors import InputError

as_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
data_option = click.option(
    "--data", type=Path, metavar="DIR", help="Where games are kept, if not in your data folder."
)
seed_option = click.option("--seed", type=int, help="Makes the dice repeatable.")


def read_inputs(rule: NamedRule, pairs: tuple[str, ...]) -> dict[str, object]:
    inputs: dict[str, object] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"Write each input as KEY=VALUE, not {pair!r}.")
        if name in inputs:
            raise InputError(f"{name} is given twice.")
        inputs[name] = rule.input(name).from_text(text)
    return inputs


def data_folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return (data or user_data_path("shadowtable", appauthor=False)).expanduser().resolve()


def open_database(data: Path | None, *, create: bool = True) -> AbstractContextManager[None]:
    from random import SystemRandom

    from shadowtable.store.database import opened
    from shadowtable.web.settings import configure

    configure(data_folder(data), dice=SystemRandom())
    return opened(data_folder(data), create=create)


def read_file(path: Path, most: int | None = None) -> bytes:
    from shadowtable.campaign.envelope import MAX_BYTES, read_at_most

    try:
        with path.open("rb") as file:
            return read_at_most(file, most or MAX_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
