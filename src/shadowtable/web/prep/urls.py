"""They stand beside the table's own, so that a page can use both."""

from django.urls import path

from shadowtable.web.prep import casting, changes, files, pages

urlpatterns = [
    path("prep", pages.prep),
    path("prep/parts", pages.parts),
    path("prep/search", pages.search),
    path("prep/names", pages.names),
    path("prep/change", changes.change),
    path("prep/save", changes.save),
    path("change", changes.form),
    path("member", pages.member),
    path("cast-portrait", casting.portrait),
    path("chip", pages.chip),
    path("note-menu", pages.note_menu),
    path("shown", pages.shown),
    path("bin", pages.the_bin),
    path("add-picture", files.add_picture),
    path("import-run", files.import_run),
    path("export-run", files.export_run),
]
