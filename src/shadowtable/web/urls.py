"""Every address. Only the API and the links that people keep are a stable interface."""

from django.urls import include, path, re_path

from shadowtable.web import (
    assets,
    building,
    exports,
    guard,
    house_rule_files,
    imports,
    joining,
    lobby,
    odds,
    pictures,
    reference,
    simulating,
    story,
    table,
)
from shadowtable.web.api.routes import api

_table = [
    path("", table.screen),
    path("command", table.command),
    path("form", table.form),
    path("correct", table.correct),
    path("sheet", table.sheet),
    path("find", table.find),
    path("menu", table.menu),
    path("builder", building.builder),
    path("shop", building.shop),
    path("ledger", table.ledger),
    path("rules", reference.rules),
    path("term", reference.term),
    path("odds", odds.odds),
    path("character", exports.character),
    path("picture/<slug:key>", pictures.picture),
    path("story", story.panel),
    path("portrait", pictures.portrait),
    path("print", exports.paper),
    path("log.md", exports.log),
    path("log", table.log),
    path("log/<int:number>", table.log),
]

urlpatterns = [
    re_path(r"^(?P<role>gm|play)/(?P<campaign_id>[0-9a-f]{10})/", include(_table)),
    path("", lobby.home),
    path("icons/<slug:name>.svg", assets.icon_file),
    path("fonts/<slug:name>.woff2", assets.font_file),
    path("gm-link/<token>", lobby.gm_link),
    path("join/<token>", joining.join),
    path("seat/<token>", joining.personal_link),
    path("new/<system>", lobby.new),
    path("gm/<campaign_id>/rename", lobby.rename),
    path("gm/<campaign_id>/delete", lobby.delete),
    path("gm/<campaign_id>/undelete", lobby.undelete),
    path("gm/<campaign_id>/bring-players", lobby.bring_players),
    path("gm/<campaign_id>/import", imports.import_character),
    path("gm/<campaign_id>/import-rules", house_rule_files.import_),
    path("gm/<campaign_id>/export-rules", house_rule_files.export),
    path("gm/<campaign_id>/house-rules", reference.house_rules),
    path("gm/<campaign_id>/backup", exports.backup),
    path("restore", imports.restore),
    path("gm/<campaign_id>/simulation", simulating.simulation),
    path("gm/<campaign_id>/simulation/progress", simulating.progress),
    path("gm/<campaign_id>/simulation/fight", simulating.one_fight),
    path("gm/<campaign_id>/simulation/export", simulating.export),
    path("gm/<campaign_id>/party", table.party),
    path("gm/<campaign_id>/players", joining.players),
    path("gm/<campaign_id>/free/<character>", joining.free_seat),
    path("gm/<campaign_id>/revoke-join-link", joining.revoke_join_link),
    path("gm/<campaign_id>/revoke-api-token", joining.revoke_api_token),
    path("gm/<campaign_id>/", include("shadowtable.web.prep.urls")),
    path("api/v1/", api.urls),
]

handler404 = guard.not_found
