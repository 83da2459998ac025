"""The properties at the top of a Markdown file. Every value is text, so that "No" and "2077" stay as typed."""

from typing import Any, ClassVar

import yaml

from shadowtable.errors import InputError
from shadowtable.runs.secrets import FRONT_MATTER

LONGEST = 50_000


class _AsTyped(yaml.SafeDumper):
    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def ignore_aliases(self, data: object) -> bool:
        return True


def split(text: str) -> tuple[dict[str, Any], str]:
    """The properties, and the text below them."""
    found = FRONT_MATTER.match(text)
    if found is None:
        return {}, text
    source = found["yaml"]
    try:
        # A few references to references can stand for gigabytes.
        if len(source) > LONGEST or any(isinstance(each, yaml.AliasToken) for each in yaml.scan(source)):
            raise InputError("Its front matter is too long, or refers to itself")
        properties = yaml.load(source, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        raise InputError("Its front matter is not valid YAML") from None
    # Otherwise it is prose between two rules.
    return (properties, text[found.end() :]) if isinstance(properties, dict) else ({}, text)


def joined(properties: dict[str, Any], text: str) -> str:
    written = yaml.dump(properties, Dumper=_AsTyped, allow_unicode=True, sort_keys=False, width=LONGEST)
    return f"---\n{written}---\n{text}"
