"""What every server would load for itself. The process that they are forked from imports this, once.

Nothing here needs a data folder: each server still sets Django up, and opens its own database.
"""

import gc
import pkgutil
from importlib import import_module

from shadowtable import campaign, files, rulesets, runs, simulation
from shadowtable.campaign.founding import demo_campaign
from shadowtable.files.shipped.reading import with_the_run
from shadowtable.web.templating import _templates

MODULES = (
    "a2wsgi",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.middleware.csrf",
    "django.shortcuts",
    "django.test",
    "django.views.decorators.gzip",
    "httpx",
    "PIL.JpegImagePlugin",
    "PIL.PngImagePlugin",
    "PIL.WebPImagePlugin",
    "pydantic.networks",
    "shadowtable.cli",
    "shadowtable.web.server",
    "shapely",
    "tests.support.server",
    "uvicorn.loops.uvloop",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
    "whitenoise.middleware",
)

gc.disable()
for name in MODULES:
    import_module(name)
for package in (campaign, files, rulesets, runs, simulation):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
for system in rulesets.SYSTEMS:
    with_the_run(demo_campaign(system))
for name in _templates.list_templates():
    _templates.get_template(name)
gc.freeze()  # Or a server's first collection would copy all that it shares with the others.
gc.enable()
