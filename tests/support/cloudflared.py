"""Stands in for `cloudflared` and for Cloudflare's end of its tunnel, on loopback.

Visitors use it as their proxy, so the address that it prints is never looked up.
Its first argument is a folder, in which it leaves `tunnel.json`. A file `offline` there makes it fail.
"""

import argparse
import asyncio
import json
import os
import re
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

VISITOR = "203.0.113.7"  # From a range that is kept for examples.
CREATED = "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"


def log(text, level="INF"):
    print(f"2026-01-01T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


class Edge:
    def __init__(self, folder, origin):
        self.host, self.origin = f"brave-chrome-{token_hex(4)}.trycloudflare.com", origin
        pem = folder / "edge.pem"
        made = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={self.host}"
        subprocess.run(["openssl", *made.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(pem)
        self.tls.num_tickets = 0  # One that arrives while a threaded client writes can hang its handshake.

    async def visit(self, asking, visitor):
        with suppress(OSError, EOFError):
            if (await asking.readuntil(b"\r\n\r\n")).startswith(f"CONNECT {self.host}:443 ".encode()):
                visitor.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await visitor.start_tls(self.tls)
                answering, table = await asyncio.open_connection("127.0.0.1", self.origin)
                await asyncio.gather(self.forward(asking, table), pipe(answering, visitor))
        visitor.close()

    async def forward(self, asking, table):
        with suppress(OSError, EOFError):
            while True:
                head = (await asking.readuntil(b"\r\n\r\n")).decode("latin-1")
                table.write(with_cloudflares_headers(head).encode("latin-1"))
                if re.search(r"(?im)^upgrade: websocket", head):
                    return await pipe(asking, table)
                if length := re.search(r"(?im)^content-length: (\d+)", head):
                    table.write(await asking.readexactly(int(length[1])))
        return table.close()


def with_cloudflares_headers(head):
    claimed = re.findall(r"(?im)^x-forwarded-for: ([^\r]*)", head)
    added = {
        "X-Forwarded-For": ",".join([*claimed, VISITOR]),
        "X-Forwarded-Proto": "https",
        "Cf-Connecting-Ip": VISITOR,
        "Cf-Visitor": '{"scheme":"https"}',
        "Cf-Ray": f"{token_hex(8)}-SEA",
        "Cdn-Loop": "cloudflare",
    }
    kept = re.sub(r"(?im)^x-forwarded-(for|proto): .*\n", "", head).removesuffix("\r\n")
    return kept + "".join(f"{name}: {value}\r\n" for name, value in added.items()) + "\r\n"


async def pipe(source, sink):
    with suppress(OSError):
        while data := await source.read(65536):
            sink.write(data)
    sink.close()


async def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--config", type=Path, required=True)
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--url", required=True)
    given, parent = parser.parse_args(), os.getppid()
    assert given.config.read_text() == ""
    log(f"Configuration file {given.config} was empty", "ERR")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if (given.folder / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    edge = Edge(given.folder, int(given.url.removeprefix("http://127.0.0.1:")))
    port = (await asyncio.start_server(edge.visit, "127.0.0.1", 0)).sockets[0].getsockname()[1]
    facts = {"pid": os.getpid(), "proxy": f"http://127.0.0.1:{port}", "origin": given.url}
    (given.folder / "tunnel.json").write_text(json.dumps(facts))
    border = f"+{'-' * (len(CREATED) + 4)}+"
    for line in (border, f"|  {CREATED}  |", f"|  {'https://' + edge.host:{len(CREATED)}}  |", border):
        log(line)
    log("Registered tunnel connection connIndex=0 location=sea01 protocol=quic")
    while os.getppid() == parent:  # Tests kill their servers.
        await asyncio.sleep(2)


if __name__ == "__main__":
    asyncio.run(main())
