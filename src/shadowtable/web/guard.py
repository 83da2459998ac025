"""What holds for every request: the host, the headers, and refusals in plain words."""

from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from shadowtable.errors import ForbiddenError, InputError, StaleError
from shadowtable.web.addresses import is_own_host
from shadowtable.web.rendering import page

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if is_own_host(split_domain_port(request.get_host())[0]):
            response = self.get_response(request)
        else:
            response = refusal(request, "Open Shadowtable by this machine's address or name.", 400)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case InputError():
                return refusal(
                    request, str(error), {ForbiddenError: 403, StaleError: 409}.get(type(error), 400)
                )
            case RequestDataTooBig():
                return refusal(
                    request, f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024} KB.", 413
                )
            case DatabaseError():
                return refusal(request, f"The database failed, and nothing was changed: {error}.", 503)
        return None


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A page for a browser that is going somewhere, and bare text for a script."""
    if "text/html" in request.headers.get("Accept", ""):
        return page(request, "refusal.html", status=status, message=message)
    return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(request, "This page is out of date, or cookies are off. Reload it and try again.", 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, "There is no such page.", 404)
