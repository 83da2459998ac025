"""What holds for every request: the host, the headers, and refusals in plain words."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import Error, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect

from shadowtable.errors import ForbiddenError, InputError, StaleError, TooFastError
from shadowtable.store.database import trouble
from shadowtable.store.locks import on_postgresql
from shadowtable.web import access
from shadowtable.web.addresses import is_own_host
from shadowtable.web.templating import page
from shadowtable.web.tunnel import is_remote

STATUS = {ForbiddenError: 403, StaleError: 409, TooFastError: 429}
HEADINGS: dict[type[InputError], str] = {
    access.NotYetError: "Waiting for the GM",
    access.NoSeatError: "Back to your seat",
    access.FreedError: "You no longer have this seat",
}
UNKNOWN = (
    "The database did not answer, so it is unknown whether this was saved. "
    "Sent again under the same key, it counts once."
)
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
HEADERS = {"Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        remote = is_remote(request)  # Then the gateway has checked its host.
        if not (remote or is_own_host(split_domain_port(request.get_host())[0])):
            response = refusal(request, "Open Shadowtable by this machine's address or name.", 400)
        elif not request.path.isprintable():
            response = refusal(request, "An address holds no control characters.", 400)
        else:
            response = self.get_response(request)
        # To an older Safari, 'self' does not cover a socket to the page's own host.
        sockets = "connect-src 'self' ws://{0} wss://{0}".format(request.get_host())
        response.setdefault("Content-Security-Policy", f"{POLICY}; {sockets}")
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        if remote:
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case access.MovedError(claim=claim) if request.method == "GET" and request.path.endswith("/"):
                return access.admit_player(redirect(f"/play/{claim.campaign.id}/"), claim)
            case InputError():
                status = next((status for kind, status in STATUS.items() if isinstance(error, kind)), 400)
                return refusal(request, str(error), status, type(error))
            case RequestDataTooBig():
                return refusal(
                    request, f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB.", 413
                )
            case OperationalError() | InterfaceError() if on_postgresql() and request.method == "POST":
                # The line may have broken between the commit and its answer.
                return refusal(request, UNKNOWN, 503)
            case Error():
                return refusal(request, f"Nothing was changed: {trouble(error)}.", 503)
        return None


def refusal(
    request: HttpRequest, message: str, status: int, kind: type[InputError] = InputError
) -> HttpResponse:
    """JSON for the API, a page for a browser that is going somewhere, and bare text for a page's script."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    if "text/html" in request.headers.get("Accept", ""):
        gm, waiting = access.is_gm(request.COOKIES), kind is access.NotYetError
        shown = {"heading": HEADINGS.get(kind, "Not possible"), "message": message}
        return page(request, "refusal.html", status=status, waiting=waiting, gm=gm, **shown)
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, "This page is out of date, or cookies are off. Reload it and try again.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, "There is no such page.", 404)
