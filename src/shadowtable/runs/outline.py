"""The usual shape of a run."""

from shadowtable.runs.notes import Kind, Note

SCENES = {
    "The meet": """\
> [!read-aloud]
> Where they meet, and what the runners notice first.

What is the job, what does it pay, and by when?

> [!secret]
> What the client leaves out.
""",
    "Legwork": """\
Whom can they ask? Give out a row for every hit that a player earns.

| Hits | What they learn |
|---|---|
| 1 | What everyone on the street knows. |
| 2 | A way in. |
| 4 | A hint of the twist. |
""",
    "The job": """\
> [!read-aloud]
> The place, as they first see it.

The way in is behind a `lock: Maglock`. If they are noticed, start the `clock: Response team, 5 minutes`.
""",
    "The twist": """\
> [!secret]
> What is really going on, and who gains by it.

How do they find out, and what choice does it leave them?
""",
    "The payout": """\
Who pays, who does not, and who will remember them?
""",
}


def usual_outline(run: str) -> list[Note]:
    return [
        Note(key=f"{run}-{number}", kind=Kind.SCENE, run=run, title=title, text=text)
        for number, (title, text) in enumerate(SCENES.items(), 1)
    ]
