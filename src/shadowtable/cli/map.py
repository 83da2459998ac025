"""`shadowtable map check`."""

import json
from pathlib import Path

import click

from shadowtable.cli.options import as_json_option
from shadowtable.errors import InputError


@click.group("map")
def maps() -> None:
    """Work with maps."""


@maps.command()
@click.argument("file", type=Path)
@as_json_option
def check(file: Path, as_json: bool) -> None:
    """Show how a Universal VTT file is read. Lengths are in squares, from the top left."""
    from shadowtable.files.tiles import MAX_MAP, check_size
    from shadowtable.files.uvtt import read_uvtt

    try:
        check_size(file.name, file.stat().st_size)
        with file.open("rb") as opened:
            found = read_uvtt(file.name, opened.read(MAX_MAP + 1))
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    layout, picture = found.layout, found.picture
    if as_json:
        doors = [{"x": at.x, "y": at.y, "closed": closed} for at, closed in found.portals]
        size = {"width": layout.width, "height": layout.height}
        print(json.dumps({**size, "walls": len(layout.walls), "doors": doors}))
        return
    print(f"Width: {layout.width:g} squares\nHeight: {layout.height:g} squares")
    print(f"Picture: {f'{picture.width:,} × {picture.height:,} pixels' if picture else 'none'}")
    print(f"Walls: {len(layout.walls):,}\nDoors: {len(found.portals):,}")
    for at, closed in found.portals:
        print(f"  x {at.x:g}, y {at.y:g}{'' if closed else ' (not closed: taken for a window)'}")
