"""Starting and stopping without a terminal."""

import gzip
import re

from tests.support.client import Client
from tests.support.server import shadowtable


def test_a_second_start_opens_the_running_table_and_its_page_stops_it(server, tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    environment = server.environment | {"BROWSER": str(browser)}
    again = shadowtable(
        "serve", "--lan", "--port", server.port, "--data", server.data, env=environment, timeout=60
    )
    assert (again.returncode, opened.read_text().strip()) == (0, server.gm_link)

    server.plug_in(wlan0="192.168.1.20")
    gm = Client.gm(server.gm_link)
    assert "firewall keeping them out" in gm.get("players").text
    sure = re.search(r'name="sure" value="(\w+)"', gm.get("stop").text)[1]
    assert gm.seat("sue").post(gm.base + "stop", sure=sure).status_code == 403
    assert "Stop the table?" in gm.post(gm.base + "stop", sure="an-earlier-start").text
    gm.act("roll", text="6 # last words").raise_for_status()
    assert "The table has stopped" in gm.post(gm.base + "stop", sure=sure).text
    assert server.exit_code() == 0
    assert any(b"last words" in gzip.decompress(each.read_bytes()) for each in server.backups)
