"""Players who come through the tunnel."""

import json
import re
import ssl
from urllib.parse import urlsplit

import httpx

from tests.support.client import Client
from tests.support.server import eventually

ANY_CERTIFICATE = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_CERTIFICATE.check_hostname, ANY_CERTIFICATE.verify_mode = False, ssl.CERT_NONE


def press(gm, path):
    """A button that has `data-post`."""
    return gm.post(gm.base + path.replace("&amp;", "&"))


def shared_link(gm):
    return eventually(lambda: re.search(r'id="remote-link" href="([^"]+)"', gm.get("players").text))[1]


def tunnel_of(server):
    """The fake's process, the proxy that visitors use, and the address that it forwards to."""
    return json.loads((server.folder / "tunnel.json").read_text())


class Visitor(Client):
    def __init__(self, server, link):
        self.url, self.base, self.link = f"https://{urlsplit(link).netloc}", "", link
        self.proxy = tunnel_of(server)["proxy"]
        self.http = httpx.Client(
            base_url=self.url,
            headers={"Origin": self.url},
            proxy=self.proxy,
            verify=ANY_CERTIFICATE,
            follow_redirects=True,
            trust_env=False,
            timeout=60,
        )

    def knock(self, name, plays=""):
        key = re.search(r'name="key" value="([^"]+)"', self.look().text)[1]
        self.key = key
        return self.post(self.link, knock="", key=key, name=name, plays=plays)

    def look(self):
        answer = self.http.get(self.link)
        self.base = answer.url.path
        return answer

    def socket_request(self, origin=None):
        address, options = super().socket_request(origin)
        return address, options | {"proxy": self.proxy, "ssl": ANY_CERTIFICATE}
