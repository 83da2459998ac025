"""Folders and zips of Markdown, as people keep them."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

from shadowtable.campaign import envelope
from shadowtable.cli.run import check
from shadowtable.errors import InputError
from shadowtable.files import bundles
from shadowtable.files.vaults import SIDECAR, read_vault
from shadowtable.runs.names import MAX_TITLE, Names
from tests.support.pictures import drawn

VAULT = {
    "Job/The meet.md": "\ufeff---\r\ntitle: 2077\r\naliases: [Meet]\r\ntags: [a]\r\n---\r\n"
    "[[tanaka|her]] ![[MAP.png|300]]",
    "Job/Cast/Tanaka.md": "[back](../The%20meet.md#top) [[meet]] [[Nobody#x]] "
    "[[nobody]] `[[code]]` [a](https://a.test)",
    "Job/Scenes/10 End.md": "![](https://a.test/b.png) ![[gone.png]]",
    "Job/Scenes/2 Start.md": "---\n: [\n---\nStill here",
    "Job/art/Map.PNG": drawn(),
    "Job/art/broken.jpg": b"not one",
    "Job/latin.md": "Café".encode("latin-1"),
    "Job/rules.pdf": b"%PDF",
    "Job/.obsidian/app.json": "{}",
    "__MACOSX/Job/._The meet.md": b"\0\5",
}


def zipped(files):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def read(files):
    return read_vault(bundles.in_file("run.zip", zipped(files)), "run", lambda picture: picture.name)


def checked(path):
    return json.loads(CliRunner().invoke(check, [str(path), "--json"], catch_exceptions=False).output)


def test_a_zip_and_its_folder_are_read_alike_and_what_is_unreadable_is_named(tmp_path):
    (tmp_path / "run.zip").write_bytes(zipped(VAULT).getvalue())
    ZipFile(zipped(VAULT)).extractall(tmp_path / "run")
    found = checked(tmp_path / "run.zip")
    assert found == checked(tmp_path / "run")
    assert [(each["title"], each["kind"]) for each in found["notes"]] == [
        ("2077", "note"),
        ("Tanaka", "cast"),
        ("2 Start", "scene"),
        ("10 End", "scene"),
    ]
    assert (found["pictures"], found["unresolved"]) == (["Map.PNG"], ["Nobody", "gone.png"])
    named = ["latin.md", "2 Start.md", "rules.pdf", "broken.jpg", "a.test/b.png"]
    assert all(name in warning for name, warning in zip(named, found["warnings"], strict=True))


def test_namesakes_in_two_folders_keep_their_links():
    files = {"a/Plan.md": "A", "b/Plan.md": "B", "b/Start.md": "[[Plan|ours]] [[a/Plan]]"}
    assert {each.title: each.text for each in read(files).notes} == {
        "Plan": "A",
        "Plan 2": "B",
        "Start": "[[Plan 2|ours]] [[a/Plan]]",
    }


@pytest.mark.parametrize("path", ["../a.md", "a/../../a.md", "/etc/a.md", "..\\a.md", "C:\\a.md", "../.a/b"])
def test_a_path_that_climbs_out_refuses_the_whole_zip(path):
    with pytest.raises(InputError, match="leads out of its folder"):
        read({"fine.md": "a", path: "a"})


def test_a_zip_past_the_size_is_refused_by_what_it_states():
    content = bytearray(zipped({"a.md": "a"}).getvalue())
    listed = content.index(b"PK\1\2")
    content[listed + 24 : listed + 28] = (3 * 2**30).to_bytes(4, "little")
    with pytest.raises(InputError, match="2,048 MB unpacked"):
        bundles.in_file("run.zip", io.BytesIO(content))


def test_a_damaged_member_is_named_and_the_rest_is_read():
    content = bytearray(zipped({"a.md": "words " * 50, "b.md": "b"}).getvalue())
    content[36:40] = b"\xff" * 4
    vault = read_vault(bundles.in_file("run.zip", io.BytesIO(content)), "run", str)
    assert ([each.title for each in vault.notes], vault.warnings[0][:15]) == (["b"], "a.md is damaged")


def test_thousands_of_namesakes_are_numbered_and_found_by_their_folders():
    files = {f"{at}/Index.md": f"[[{at + 1}/index]]" for at in range(1, 3001)}
    notes = read(files).notes
    assert [(each.title, each.text) for each in (notes[0], notes[-2])] == [
        ("Index", "[[Index 2]]"),
        ("Index 2999", "[[Index 3000]]"),
    ]


def test_a_namesake_passes_over_numbers_that_are_taken():
    names, long = Names(["plan", "Plan 3", "a.png"]), "x" * MAX_TITLE
    assert [names.claim(each) for each in ("Plan", "PLAN", "Plan 2")] == ["Plan 2", "PLAN 4", "Plan 2 2"]
    assert [names.claim("A", ending) for ending in (".png", ".jpg")] == ["A 2.png", "A.jpg"]
    assert [len(names.claim(long)) for _ in range(2)] == [MAX_TITLE, MAX_TITLE - 4]


def test_each_of_two_runs_in_one_folder_has_its_own_opposition():
    files = {}
    for run in ("First", "Second"):
        files[f"{run}/Scenes/The meet.md"] = "---\nprepared: Shadowtable/The meet.json\n---\n"
        files[f"{run}/Shadowtable/The meet.json"] = json.dumps(envelope.labelled(SIDECAR, "x07", mark=run))
    vault = read(files)
    assert ([vault.sidecars[each.key]["mark"] for each in vault.notes], vault.warnings) == (
        ["First", "Second"],
        [],
    )


def test_names_in_a_zip_are_utf_8_whether_or_not_it_says_so():
    content = zipped({"CafXX.md": "a"}).getvalue()
    (member,) = bundles.in_file("run.zip", io.BytesIO(content.replace(b"XX", "é".encode())))
    assert (member.path, member.read()) == ("Café.md", b"a")
    with pytest.raises(InputError, match=r"names of the files in run\.zip are not UTF-8"):
        bundles.in_file("run.zip", io.BytesIO(content.replace(b"XX", "és".encode("cp437"))))
