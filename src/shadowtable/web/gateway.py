"""What holds for all that comes through the tunnel. Nothing on the table's own port passes through here."""

from typing import Any

from shadowtable.web.application import application
from shadowtable.web.tunnel import tunnel

NOT_SHARED = "This table is not shared at this address. Ask the GM for the current link."
FOREIGN = "That request came from another site's page."
NOT_FOR_THE_GM = (
    "The GM's pages do not open over the internet. "
    "To allow that, open Invite on the computer that runs the table."
)


async def gateway(scope: Any, receive: Any, send: Any) -> None:
    if scope["server"][1] != tunnel().port:
        return await application(scope, receive, send)
    if objection := _objection(scope):
        return await _refuse(scope, send, objection)

    async def while_welcome(message: Any) -> None:
        """A socket can outlast the GM's leave."""
        await send({"type": "websocket.close"} if _objection(scope) else message)

    headers = [
        (name, _without_the_gms(value) if name == b"cookie" else value) for name, value in scope["headers"]
    ]
    if scope["type"] == "websocket":
        return await application(scope | {"scheme": "wss", "headers": headers}, receive, while_welcome)
    # The tunnel adds the last address. Any before it are the visitor's own word.
    forwarded = dict(headers).get(b"x-forwarded-for", b"").decode("latin-1").rpartition(",")[2].strip()
    secure = {"scheme": "https", "headers": headers, "client": (forwarded, 0)}
    return await application(scope | secure, receive, send)


def _objection(scope: Any) -> str:
    address = tunnel().address.encode()
    if not address or [b"https://" + value for name, value in scope["headers"] if name == b"host"] != [address]:
        return NOT_SHARED
    if dict(scope["headers"]).get(b"origin", address) != address:
        return FOREIGN
    if scope["path"].startswith(("/gm/", "/gm-link/")) and not tunnel().admits_gm:
        return NOT_FOR_THE_GM
    return ""


def _without_the_gms(cookies: bytes) -> bytes:
    if tunnel().admits_gm:
        return cookies
    return b";".join(each for each in cookies.split(b";") if b"gm-" not in each.partition(b"=")[0])


async def _refuse(scope: Any, send: Any, objection: str) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": 403, "headers": headers})
    await send({"type": "http.response.body", "body": objection.encode()})
