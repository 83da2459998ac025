"""`shadowtable serve`."""

import re
from pathlib import Path
from random import SystemRandom

import click

from shadowtable.cli.options import data_folder, data_option
from shadowtable.errors import InputError


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8707, show_default=True, help="0 takes any free one."
)
@data_option
@click.option("--lan", is_flag=True, help="Let phones on this network connect.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's page.")
@click.option("--public-url", default="", metavar="URL", help="The address that a proxy serves it at.")
@click.option("--share", is_flag=True, help="Invite remote players, through cloudflared.")
@click.option("--share-at", default="", metavar="URL", help="Or through your own tunnel, to the next port.")
@click.option("--new-gm-link", is_flag=True, help="Revoke the GM's link, and make a new one.")
def serve(
    port: int,
    data: Path | None,
    lan: bool,
    no_browser: bool,
    public_url: str,
    share: bool,
    share_at: str,
    new_gm_link: bool,
) -> None:
    """Run the table."""
    import webbrowser
    from threading import Thread

    from shadowtable.store.locks import on_postgresql
    from shadowtable.web import running, server
    from shadowtable.web.tunnel import tunnel

    folder, public_url = data_folder(data), public_url.lower().removesuffix("/")
    if public_url and not re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]+)?", public_url):
        raise InputError("--public-url is a scheme and a host with no path, such as https://table.example.org.")
    share_at = share_at.lower().removesuffix("/").removesuffix(":443")
    if share_at and not (re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]+)?", share_at) and 0 < port < 65535):
        raise InputError(
            "--share-at is https:// and a host with no path, such as https://laptop.example.ts.net. "
            "It needs a --port from 1 to 65534."
        )

    only_to_play = not (no_browser or public_url or share or share_at or new_gm_link)
    if only_to_play and (link := running.link_of(folder)):
        print(f"Shadowtable is running already, so its page is opened.\nGM link: {link}", flush=True)
        webbrowser.open(link)
        return

    def ready(port: int, gm_path: str) -> None:
        link = (public_url or f"http://127.0.0.1:{port}") + gm_path
        print(f"Games are kept in {'PostgreSQL' if on_postgresql() else folder}, and served on port {port}.")
        print(
            "Players: open a campaign and press Invite."
            if lan or public_url
            else "Phones cannot connect: start with --lan for that."
        )
        print(f"GM link: {link}\nKeep this window open while you play. Ctrl-C stops the table.", flush=True)
        tunnel().listeners.append(_tell_of_the_tunnel)
        if not no_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    server.serve(
        folder,
        port,
        dice=SystemRandom(),
        ready=ready,
        lan=lan,
        public_url=public_url,
        share=share,
        share_at=share_at,
        new_gm_link=new_gm_link,
    )


def _tell_of_the_tunnel() -> None:
    from shadowtable.web.tunnel import tunnel

    if tunnel().address:
        news = f"On the internet at {tunnel().address}, through port {tunnel().port}. Invite has the join link."
    else:
        news = "Asking Cloudflare for an address ..." if tunnel().is_on else "Not on the internet."
    print(tunnel().problem or news, flush=True)
