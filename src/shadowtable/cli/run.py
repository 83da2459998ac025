"""`shadowtable run check`."""

import json
from pathlib import Path

import click

from shadowtable.cli.options import as_json_option
from shadowtable.cli.output import printable
from shadowtable.errors import InputError


@click.group()
def run() -> None:
    """Work with runs."""


@run.command()
@click.argument("path", type=Path)
@as_json_option
def check(path: Path, as_json: bool) -> None:
    """Show how a folder or zip of Markdown would be imported."""
    from shadowtable.files import bundles
    from shadowtable.files.pictures import Picture, claim_name
    from shadowtable.files.vaults import read_vault
    from shadowtable.runs.names import Names

    names = Names()

    def name_of(picture: Picture) -> str:
        return claim_name(picture.name, names)

    try:
        if path.is_dir():
            vault = read_vault(bundles.in_folder(path), "run", name_of)
        else:
            with path.open("rb") as file:
                vault = read_vault(bundles.in_file(path.name, file), "run", name_of)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    found = {"pictures": vault.pictures, "unresolved": vault.unresolved, "warnings": vault.warnings}
    if as_json:
        notes = [{"title": each.title, "kind": each.kind, "aliases": each.aliases} for each in vault.notes]
        print(json.dumps({"notes": notes, **found}))
        return
    for heading, lines in {"notes": [f"{each.title} ({each.kind})" for each in vault.notes], **found}.items():
        print(f"{heading.capitalize()}: {len(lines) or 'none'}")
        for line in lines:
            print(f"  {printable(line)}")
