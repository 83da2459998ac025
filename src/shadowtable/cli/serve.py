"""`shadowtable serve`."""

from pathlib import Path
from random import SystemRandom
from typing import Annotated

import typer


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8707,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are kept.", show_default="your data folder")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network connect.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the GM's page.")] = False,
) -> None:
    """Run the table."""
    import webbrowser
    from threading import Thread

    from platformdirs import user_data_path

    from shadowtable.web import server

    folder = (data or user_data_path("shadowtable", appauthor=False)).expanduser().resolve()

    def ready(port: int, gm_path: str) -> None:
        link = f"http://127.0.0.1:{port}{gm_path}"
        print(f"Games are kept in {folder}")
        print(
            "Players: open a campaign and press Players."
            if lan
            else "Phones cannot connect: start with --lan for that."
        )
        print(f"GM link: {link}\nPress Ctrl-C to stop.", flush=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    server.serve(folder, port, lan=lan, dice=SystemRandom(), ready=ready)
