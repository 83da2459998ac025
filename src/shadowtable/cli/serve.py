"""`shadowtable serve`."""

from pathlib import Path
from random import SystemRandom

import click

from shadowtable.cli.options import data_folder, data_option


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8707, show_default=True, help="0 takes any free one."
)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on this network connect.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's page.")
def serve(port: int, data: Path | None, lan: bool, no_browser: bool) -> None:
    """Run the table."""
    import webbrowser
    from threading import Thread

    from shadowtable.web import server

    folder = data_folder(data)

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
