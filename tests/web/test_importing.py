"""Importing a character from another program, and importing them again."""

import html
import re
from base64 import b64encode

from tests.sr6.building.test_import import FILES
from tests.support.client import Client
from tests.support.pictures import drawn
from tests.support.server import Server


def test_a_second_import_is_previewed_and_then_updates(tmp_path, installed):
    first = FILES["commlink"].replace("<name>", f"<image>{b64encode(drawn('lime')).decode()}</image><name>")
    with Server(tmp_path, copying=installed) as server:
        host = Client.gm(server.gm_link)
        gm = host.at(host.post("/new/sr6", name="Harbour"))
        gm.upload("import", "m.xml", first, key="first")
        page = gm.upload(
            "import", "m.xml", first.replace("<items>", '<items><item ref="katana"/>'), key="second"
        )
        assert "New: Katana." in page.text
        assert len(gm.bot().get("view").json()["characters"]) == 1
        sent = dict(re.findall(r'name="(confirmation|update|key)" value="([^"]*)"', page.text))
        gm.post(f"{gm.base}import", **{name: html.unescape(value) for name, value in sent.items()})
        (runner,) = gm.bot().get("view").json()["characters"]
        exported = gm.get("character", character=runner["id"]).json()
    assert "katana" in [pick["key"] for pick in exported["character"]["build"]["picks"]]
    assert exported["portrait"]
