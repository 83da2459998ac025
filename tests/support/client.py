"""A seat that speaks HTTP, as the pages do."""

import json
import re
import ssl
from secrets import token_hex
from urllib.parse import urlsplit

import httpx
from websockets.sync.client import connect

# Left to itself, each client would read all of the world's certificates.
DIRECT = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False, "timeout": 60}


class Client:
    pushes = "?format=3"

    def __init__(self, url):
        self.url, self.base = url, ""
        self.http = httpx.Client(base_url=url, follow_redirects=True, **DIRECT)

    @classmethod
    def gm(cls, gm_link, campaign="X.07 demo"):
        client = cls(gm_link.partition("/gm-link")[0])
        client.base = re.search(rf'href="(/gm/\w+/)"><strong>{campaign}', client.http.get(gm_link).text)[1]
        client.get()
        return client

    def join_path(self):
        return urlsplit(re.search(r'id="join-link" href="([^"]+)"', self.get("players").text)[1]).path

    def seat(self, character):
        """A new player, who joins this GM's campaign."""
        player, path = Client(self.url), self.join_path()
        player.http.get(path)
        player.base = player.post(path, character=character).url.path
        return player

    @property
    def token(self):
        """This seat's token for the API."""
        if self.base.startswith("/gm/"):
            return re.search(r'id="api-token">([\w-]+)', self.get("players").text)[1]
        return self.http.cookies[f"seat-{self.base.split('/')[2]}"]

    def bot(self):
        headers = {"Authorization": f"Bearer {self.token}"}
        return httpx.Client(base_url=f"{self.url}/api/v1/", headers=headers, **DIRECT)

    def get(self, path="", **params):
        return self.http.get(self.base + path, params=params)

    def post(self, path, **fields):
        return self.http.post(
            path, data={"csrfmiddlewaretoken": self.http.cookies.get("csrftoken", ""), **fields}
        )

    def upload(self, path, name, content, **fields):
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        return self.http.post(self.base + path, data=fields, files={"file": (name, content)})

    def restore(self, content, **fields):
        """Upload a backup. Returns the answer, which is the restored campaign's page if all went well."""
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        return self.http.post("/restore", data=fields, files={"file": ("backup", content)})

    def at(self, answer):
        """The same browser, at the table that it has been taken to."""
        there = Client(self.url)
        there.http, there.base = self.http, answer.raise_for_status().url.path
        return there

    def send(self, command, key=None):
        headers = {
            "X-CSRFToken": self.http.cookies.get("csrftoken", ""),
            "Idempotency-Key": key or token_hex(8),
        }
        return self.http.post(self.base + "command", content=json.dumps(command), headers=headers)

    def act(self, action, actor="", key=None, **values):
        return self.send(
            {"do": "act", "action": action, "actor": actor, "values": values, "throw": "keep"}, key
        )

    def socket(self, origin=None):
        address, options = self.socket_request(origin)
        return connect(address, **options)

    def socket_request(self, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"origin": origin or self.url, "additional_headers": {"Cookie": cookies}}
        return f"ws{self.url.removeprefix('http')}{self.base}live{self.pushes}", options | {
            "proxy": None,
            "open_timeout": 60,
        }


def next_push(socket):
    """The next message that is not a heartbeat. Of each region, it has the parts that are new."""
    while not (message := json.loads(socket.recv(60))):
        pass
    for name, parts in message.get("regions", {}).items():
        message["regions"][name] = "".join(part for part in parts if isinstance(part, str))
    return message
