"""A term of the rules opens its definition where it stands."""

import re

from playwright.sync_api import expect


def test_a_term_on_a_form_is_defined_without_losing_the_form(demo, gm):
    gm.visit(gm.page.url + "#form?action=attack&actor=sue&v.target=rae")
    gm.pick(re.compile("^Long"))
    gm.tap("Define Limit")
    expect(gm["#definition"]).to_contain_text("successes that you must beat")
    gm.page.keyboard.press("Escape")
    expect(gm["#definition"]).to_be_hidden()
    gm.tap("Define Limit")
    gm.tap("Read the rule", "#definition", role="link")
    expect(gm["#panel-title"]).to_have_text("Tests, limits and hits")
    gm.tap("Close")
    expect(gm["dialog"].get_by_label(re.compile("^Long"))).to_be_checked()
