"""What Balance finds is shown, and one tap saves it."""

import re
import time

from tests.support.client import Client


def finished(gm):
    while "data-running" in (page := gm.get("simulation").text):
        time.sleep(0.1)
    return page


def test_the_count_is_shown_and_saved_unless_the_encounter_has_changed(server):
    gm = Client.gm(server.gm_link)
    balance = {"do": "balance", "group": "count_0", "risk": "50", "party": "sue", "count_1": "0", "fights": "2"}
    gm.post(gm.base + "simulation", **balance).raise_for_status()
    page = finished(gm)
    count, group = re.search(r"Up to (\d+) × (.+?) stays within that risk", page).groups()
    assert f'name="count_0" value="{count}"' in page
    assert f"Save to the encounter: {count} × {group}<" in page

    gm.act("edit-encounter", encounter="ambush", name="Renamed").raise_for_status()
    assert "Save to the encounter" not in finished(gm)
    assert "has changed since it was balanced" in gm.post(gm.base + "simulation", do="save").text
    gm.act(
        "edit-encounter",
        encounter="ambush",
        name=re.search(r'value="ambush"[^>]*>\s*(?:<span>)?([^<]+)', page)[1],
    )

    gm.post(gm.base + "simulation", do="save").raise_for_status()
    assert "outdated" not in finished(gm)
    fresh = gm.get("simulation", encounter="ambush").text
    assert re.findall(r'name="(count_\d)" value="(\d+)"', fresh) == [("count_0", count)]
