"""Making, filing and deleting notes."""

from shadowtable.errors import InputError, StaleError
from shadowtable.runs.links import link_to
from shadowtable.runs.names import MAX_TITLE
from shadowtable.runs.notes import UNFILED, Kind, Note, checked_text
from shadowtable.runs.outline import usual_outline
from shadowtable.store import filing, notes, pictures, runs, versions
from shadowtable.web.prep.desk import Change, Desk, address

PARTS = {Kind.SCENE: "Scene", Kind.NOTE: "Note", Kind.HANDOUT: "Handout"}


def new_run(desk: Desk) -> None:
    title = desk.ask.text("title", "Title", required=True, most=MAX_TITLE)
    outlined = desk.ask.switch("outline", "Start from the usual outline", True)
    desk.ask.note("The meet, legwork, the job, the twist and the payout.")
    desk.declare("A new run", "Create")
    key = desk.new_key
    made = [Note(key=key, run=key, kind=Kind.RUN, title=title), *(usual_outline(key) if outlined else ())]
    notes.add(desk.campaign, made)
    desk.then = address(made[outlined].key)


def new_note(desk: Desk) -> None:
    """Of the kind that it is about, in the run that has the key."""
    if desk.about not in PARTS:
        raise InputError("A run holds scenes, notes and handouts.")
    title = desk.ask.text("title", "Title", desk.ask.fixed("wanted"), required=True, most=MAX_TITLE)
    desk.declare(f"A new {desk.about}", "Create")
    notes.add(desk.campaign, [Note(key=desk.new_key, run=desk.run, kind=Kind(desk.about), title=title)])
    desk.then = address(desk.new_key, edit="1")


def rename(desk: Desk) -> None:
    title = desk.ask.text("title", "Title", desk.note.title, required=True, most=MAX_TITLE)
    desk.declare("Rename", "Rename")
    runs.rename(desk.campaign, desk.note, title)


def refile(desk: Desk) -> None:
    note = desk.note
    if note.kind not in (*PARTS, Kind.CAST):
        raise InputError("A run cannot go into another.")
    homes = dict(notes.of(desk.campaign).filter(kind=Kind.RUN).values_list("key", "title")) | {
        UNFILED: "Unfiled"
    }
    run = desk.ask.one("run", "In the run", homes, note.run)
    kinds = {each.value: name for each, name in PARTS.items()}
    fixed = note.kind is Kind.CAST or note.key in desk.state.world.encounters
    kind = note.kind if fixed else Kind(desk.ask.one("kind", "As a", kinds, note.kind))
    desk.declare(f"File {note.title}", "File it there")
    notes.file_under(desk.campaign, note, run, kind)


def move(desk: Desk) -> None:
    desk.declare(f"Move {desk.note.title}", "Move")
    notes.move(desk.campaign, desk.note, -1 if desk.about == "up" else 1)


def delete(desk: Desk) -> None:
    note = desk.note
    desk.ask.note(f"It goes into the bin{', with all its scenes and notes' * (note.kind is Kind.RUN)}.")
    desk.declare(f"Delete {note.title}", "Delete")
    filing.throw_away(desk.campaign, note)
    desk.then = "prep" if note.run in (UNFILED, note.key) else address(note.run)


def bring_back(desk: Desk) -> None:
    desk.declare(f"Bring back {desk.note.title}", "Bring it back")
    filing.bring_back(desk.campaign, desk.note)
    desk.then = address(desk.key)


def empty_bin(desk: Desk) -> None:
    desk.ask.note("What is in it is deleted for good, with its earlier versions.")
    desk.declare("Empty the bin", "Delete for good")
    filing.empty_bin(desk.campaign)
    desk.then = "prep"


def restore_version(desk: Desk) -> None:
    desk.declare("Go back to this version", "Go back")
    version = versions.of(desk.campaign, desk.key).filter(id=desk.number).first()
    if version is None:
        raise StaleError("That version is no longer kept.")
    notes.change(desk.campaign, desk.note, lambda old: old.but(text=version.text), milestone=True)
    desk.then = address(desk.key)


def attach_handout(desk: Desk) -> None:
    """A scene's handouts are those that it links to."""
    scene, ask = desk.note, desk.ask
    known = dict(notes.of(desk.campaign).filter(run=scene.run, kind=Kind.HANDOUT).values_list("key", "title"))
    key = ask.one("handout", "Handout", {"": "A new one"} | known) if known else ""
    title = known.get(key) or ask.text("title", "Title", required=True, most=MAX_TITLE)
    desk.declare(f"A handout for {scene.title}", "Add it")
    with notes.revising(desk.campaign) as revision:
        if not key:
            made = revision.add([Note(key=desk.new_key, run=desk.run, kind=Kind.HANDOUT, title=title)])
            title = (made[0] if made else runs.note(desk.campaign, desk.new_key)).title
            desk.then = address(desk.new_key, edit="1")
        old, link = notes.current(desk.campaign, scene), link_to(title)
        if link not in old.text:
            revision.put(old, old.but(text=checked_text(f"{old.text.rstrip()}\n\n{link}".lstrip())))


def delete_picture(desk: Desk) -> None:
    if sitter := next((x for x in desk.state.world.cast.values() if x.portrait == desk.about), None):
        raise InputError(f"It is the portrait of {sitter.name}. Remove or replace that first.")
    desk.ask.note("It is deleted for good, from every note and from the stories of those who were shown it.")
    desk.declare("Delete this picture", "Delete for good")
    pictures.discard(desk.campaign, [desk.about])


def dismiss_report(desk: Desk) -> None:
    desk.declare("Dismiss the report", "Dismiss")
    notes.change(desk.campaign, desk.note, lambda old: old.with_data(report=None))


CHANGES: list[Change] = [
    *(new_run, new_note, rename, refile, move, delete, bring_back, empty_bin),
    *(restore_version, attach_handout, delete_picture, dismiss_report),
]
