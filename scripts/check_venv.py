"""Fails unless the Python that runs it can serve the Shadowtable in this folder. It needs no network."""

import json
import re
import site
import sys
import sysconfig
import tomllib
from importlib import import_module, metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

ROOT = Path(__file__).resolve().parents[1]


def follow_the_folder() -> None:
    """A virtual environment names its folder in a few files. After a move or a copy, they name the old one."""
    installed = metadata.distribution("shadowtable")
    files = {each.name: Path(each.locate()) for each in installed.files or ()}
    source = json.loads(files["direct_url.json"].read_bytes())
    before = url2pathname(urlsplit(source["url"]).path)
    if before == str(ROOT) or (ROOT / ".venv").is_symlink():  # A linked one is another folder's.
        return
    paths = [file for name, file in files.items() if name.endswith(".pth")]
    scripts = Path(sysconfig.get_path("scripts"))
    programs = [each for each in scripts.iterdir() if each.is_file() and not each.is_symlink()]
    old = re.compile(rb"(?<![\w/.-])" + re.escape(before.encode()) + rb"(?=[/\\](\.venv|src)\b)")
    for file in (*paths, *programs):
        content = file.read_bytes()
        if b"\0" not in content and old.search(content):
            file.write_bytes(old.sub(lambda _: bytes(ROOT), content))
    files["direct_url.json"].write_text(json.dumps(source | {"url": ROOT.as_uri()}), "utf-8")
    sys.path[:] = [each for each in sys.path if each != str(Path(before, "src"))]
    site.addsitedir(str(installed.locate_file("")))


def check() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in project["dependencies"]:
        if ";" not in requirement:  # The others are not for every system.
            metadata.distribution(re.split(r"[^\w.-]", requirement)[0])
    # An interrupted pip can leave a package's record without its files.
    for package in metadata.distributions():
        for line in (package.read_text("RECORD") or "").splitlines():
            name = line.partition(",")[0]
            if name.endswith((".py", ".so", ".pyd")):
                Path(package.locate_file(name)).stat()
    import_module("shadowtable.cli")


if __name__ == "__main__":
    follow_the_folder()
    check()
