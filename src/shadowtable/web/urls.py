"""Every address. None of them is a stable interface: only the links that people keep are."""

from django.urls import include, path, re_path

from shadowtable.web import guard, joining, lobby, odds, reference, simulating, table, uploads

_table = [
    path("", table.screen),
    path("command", table.command),
    path("form", table.form),
    path("sheet", table.sheet),
    path("menu", table.menu),
    path("builder", table.builder),
    path("ledger", table.ledger),
    path("rules", reference.rules),
    path("odds", odds.odds),
    path("log", table.log),
    path("log/<int:number>", table.log),
]

urlpatterns = [
    path("", lobby.home),
    path("gm-link/<token>", lobby.gm_link),
    path("join/<token>", joining.join),
    path("seat/<token>", joining.personal_link),
    path("new/<system>", lobby.new),
    path("gm/<campaign_id>/rename", lobby.rename),
    path("gm/<campaign_id>/delete", lobby.delete),
    path("gm/<campaign_id>/import", uploads.import_character),
    path("gm/<campaign_id>/simulation", simulating.simulation),
    path("gm/<campaign_id>/simulation/progress", simulating.progress),
    path("gm/<campaign_id>/simulation/fight", simulating.one_fight),
    path("gm/<campaign_id>/simulation/export", simulating.export),
    path("gm/<campaign_id>/players", joining.players),
    path("gm/<campaign_id>/free/<character>", joining.free_seat),
    re_path(r"^(?P<role>gm|play)/(?P<campaign_id>[0-9a-f]{10})/", include(_table)),
]

handler404 = guard.not_found
