"""`shadowtable links`."""

import json
from pathlib import Path
from typing import Any

import click

from shadowtable.cli.options import as_json_option, data_folder, data_option, open_database
from shadowtable.cli.output import printable


@click.command()
@data_option
@as_json_option
def links(data: Path | None, as_json: bool) -> None:
    """Print the GM link, and each campaign's join link."""
    from shadowtable.store.database import is_stopped

    with open_database(data, create=False):
        found = _as_last_served()
        stopped = is_stopped(data_folder(data))
    if as_json:
        print(json.dumps(found))
        return
    print(f"GM link: {found['gm_link']}")
    for campaign in found["campaigns"]:
        print(f"\n{printable(campaign['name'])}")
        for link in (campaign["join_link"], *campaign["other_join_links"]):
            print(f"  Join link: {link}")
    if stopped:
        print("\nShadowtable is not running. These work once it is started as it was last time.")


def _as_last_served() -> dict[str, Any]:
    """The port is that of the last start, and the addresses are those that this machine has now."""
    from shadowtable.store.campaigns import installation
    from shadowtable.store.models import Campaign
    from shadowtable.web.addresses import lan_addresses

    served = installation()
    own = served.public_url or f"http://127.0.0.1:{served.port}"
    on_the_lan = served.lan and not served.public_url
    first, *others = [f"http://{each}:{served.port}" for each in lan_addresses() if on_the_lan] or [own]
    campaigns = [
        {
            "id": each.id,
            "name": each.name,
            "system": each.system,
            "gm_token": each.gm_api_token,
            "join_link": f"{first}/join/{each.join_token}",
            "other_join_links": [f"{origin}/join/{each.join_token}" for origin in others],
        }
        for each in Campaign.objects.order_by("-created")
    ]
    return {"gm_link": f"{own}/gm-link/{served.gm_token}", "campaigns": campaigns}
