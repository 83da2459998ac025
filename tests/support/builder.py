"""The builder, on a player's phone."""

import re

from playwright.sync_api import expect


def start(phone, link, name, sample=None):
    phone.visit(link)
    phone["input[name=name]"].fill(name)
    if sample:
        phone["select[name=start]"].select_option(label=f"The sample {sample}")
    phone.shot("phone-join-build")
    phone.tap("Start building")
    phone.is_live()
    expect(phone["dialog h2"]).to_contain_text(name)


def add(phone, name, **choices):
    """For a row that asks something before it is added."""
    phone.opens(re.compile(f"^{name}"), "dialog .offers")
    for field, label in choices.items():
        phone.pick(label, field)
    phone.sends("Add")
    expect(phone[".picked"].filter(has_text=name)).to_be_visible()


def finish(phone):
    phone.opens("Finish")
    phone.sends("Finish")
    expect(phone["dialog[open]"]).to_have_count(0)
    expect(phone["#latest"]).to_contain_text("is ready to run")
