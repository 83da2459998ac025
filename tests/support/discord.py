"""Stands in for Discord's webhooks, on loopback, and refuses what their documentation says is refused."""

import json
import time
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.support.server import eventually

TOKEN = "Xq7-made_up"
WEBHOOK = f"https://discord.com/api/webhooks/1234567890/{TOKEN}"


class Discord(ThreadingHTTPServer):
    """`answers` are given first, each a status and a document. While `awake` is clear, it answers nothing."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.messages, self.tries, self.answers, self.awake = [], [], [], Event()
        self.awake.set()
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_error):
        self.awake.set()
        self.shutdown()
        self.server_close()

    @property
    def text(self):
        return "\n".join(each["content"] for each in self.messages)

    def shows(self, words):
        return eventually(lambda: words in self.text)

    def take(self, path, headers, body):
        self.tries.append(time.monotonic())
        self.awake.wait()
        if self.answers:
            return self.answers.pop(0)
        if path.partition("?")[0] != f"/api/v10/webhooks/1234567890/{TOKEN}":
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if not headers.get("User-Agent", "").startswith("DiscordBot ("):
            return 403, {"message": "Cloudflare is blocking your request.", "code": 40333}
        message = _read(headers["Content-Type"], body)
        if len(message["content"]) > 2000 or len(message.get("embeds", ())) > 10:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        if not (message["content"].strip() or message.get("files")):
            return 400, {"message": "Cannot send an empty message", "code": 50006}
        self.messages.append(message)
        return 200, {"id": str(len(self.messages))}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, document = self.server.take(self.path, self.headers, body)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())

    def log_message(self, *_line):
        pass


def _read(kind, body):
    if kind == "application/json":
        return json.loads(body)
    form = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body).get_payload()
    parts = {
        each.get_param("name", header="content-disposition"): each.get_payload(decode=True) for each in form
    }
    return json.loads(parts.pop("payload_json")) | {"files": list(parts.values())}
