"""Discord's side: what a webhook's address looks like, and one try at posting to it."""

import json
import re
from enum import Enum, auto
from importlib.metadata import version
from typing import TYPE_CHECKING, NamedTuple

from shadowtable.errors import InputError

if TYPE_CHECKING:
    import httpx

DISCORD = "https://discord.com"
ADDRESS = re.compile(
    r"(?i:https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com)/api(?:/v\d+)?/webhooks/"
    r"(\d{1,22}/[\w-]{1,200})/?(\?thread_id=\d{1,22})?",
    re.ASCII,
)
NO_LINK_PREVIEWS = 1 << 2
PATIENCE = 20


class Message(NamedTuple):
    text: str
    picture: tuple[str, bytes] | None = None  # Its format, and itself.


class Outcome(Enum):
    POSTED = auto()
    TOO_FAST = auto()
    REFUSED = auto()  # This message, and it always will be.
    GONE = auto()  # The webhook.
    SILENT = auto()


def read_address(pasted: str) -> str:
    """Only the part after the host is kept, so nothing that is stored can lead anywhere else."""
    if not (found := ADDRESS.fullmatch(pasted.strip())):
        raise InputError(
            "That is not the address of a Discord webhook, which begins with https://discord.com/api/webhooks/."
        )
    return found[1] + (found[2] or "")


def connect(discord: str) -> "httpx.Client":
    import httpx  # Megabytes that a table without Discord never needs.

    # Before version 8, which an address without one may get, `retry_after` was in milliseconds.
    agent = {"User-Agent": f"DiscordBot (Shadowtable, {version('shadowtable')})"}
    return httpx.Client(
        base_url=f"{discord}/api/v10/webhooks/", headers=agent, timeout=PATIENCE, trust_env=False
    )


def post(client: "httpx.Client", webhook: str, message: Message) -> tuple[Outcome, float]:
    """With the seconds that Discord wants to pass before the next."""
    import httpx

    # Without `wait`, Discord does not say if it has dropped a message.
    address = httpx.URL(webhook).copy_add_param("wait", "true")
    payload = {"content": message.text, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
    try:
        if message.picture:
            kind, content = message.picture
            files = {"files[0]": (f"handout.{kind}", content, f"image/{kind}")}
            answer = client.post(address, data={"payload_json": json.dumps(payload)}, files=files)
        else:
            answer = client.post(address, json=payload)
        return _read(answer)
    except (httpx.HTTPError, ValueError, KeyError):  # Never logged: its text can hold the address.
        return Outcome.SILENT, 0


def _read(answer: "httpx.Response") -> tuple[Outcome, float]:
    match answer.status_code:
        case 429 if "json" in answer.headers.get("Content-Type", ""):
            return Outcome.TOO_FAST, float(answer.json()["retry_after"])
        case 429:
            return Outcome.TOO_FAST, float(answer.headers["Retry-After"])
        case 401 | 404:
            return Outcome.GONE, 0
        case 400 | 413:
            return Outcome.REFUSED, 0
        case 200 | 204 if answer.headers.get("X-RateLimit-Remaining") == "0":
            return Outcome.POSTED, float(answer.headers.get("X-RateLimit-Reset-After", 0))
        case 200 | 204:
            return Outcome.POSTED, 0
    return Outcome.SILENT, 0
