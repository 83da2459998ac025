"""Building on a phone: a magician from nothing, a changed sample, an import and a purchase."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.builder import add, finish, start
from tests.support.screen import PHONE


def test_a_magician_is_built_from_nothing(demo, gm, screens, join_link):
    phone = screens(PHONE)
    start(phone, join_link(), "Wren")
    choose_metatype_and_attributes(phone)
    choose_qualities_and_skills(phone)
    choose_magic(phone)
    choose_gear_and_contacts(phone)
    finish(phone)
    phone.tab("Sheet")
    for text in ("Fireball", "Raven", "Magic Theory", "Moth, talismonger", "She owes a dragon", "22,450¥"):
        expect(phone[".own"]).to_contain_text(text)
    expect(gm[gm.row("Wren")]).not_to_contain_text("Draft")


def test_picks_are_changed_and_a_drone_is_designed(demo, screens, join_link):
    phone = screens(PHONE)
    start(phone, join_link(), "Torque", sample="Samurai Sue")
    phone.opens("Ware")
    phone.opens(re.compile("^Dermal plating 1"))
    phone.pick("2", "level")
    phone.pick("Alpha")
    phone.shot("phone-change-ware")
    phone.sends("Change")
    budget(phone, "Essence 1.08/6")
    phone.sends("Remove Dermal plating 2 (alpha)")
    budget(phone, "Essence 0.6/6")
    phone.opens("Vehicles")
    phone.opens("Add your own")
    phone.type("name", "Crab")
    phone.pick("Medium", "size")
    phone.shot("phone-design")
    phone.sends("Add your own")
    expect(phone[".picked"]).to_contain_text("Crab")
    finish(phone)
    phone.tab("Sheet")
    phone["#sheet h3:text('Contacts')"].evaluate("heading => heading.scrollIntoView({block: 'center'})")
    phone.shot("phone-sheet-contacts")
    phone.opens(re.compile("^Brass"), "#sheet")
    phone.shot("phone-call")
    phone.submits()
    expect(phone["#latest"]).to_contain_text("Torque calls Brass")


def test_a_player_joins_with_a_character_file(demo, gm, screens, join_link):
    phone = screens(PHONE)
    phone.visit(join_link())
    phone.unfold("import a character file")
    phone["input[type=file]"].set_input_files(Path(__file__).parents[1] / "files/saved/character.json")
    phone.shot("phone-join-import")
    phone.tap("Import")
    phone.is_live()
    expect(gm[".figure"]).to_have_count(7)


def test_a_player_searches_the_shop_and_buys(demo, player):
    sue = player("Samurai Sue")
    sue.tab("Gear")
    sue.opens(re.compile("^Ledger"))
    sue.shot("phone-ledger")
    sue.opens("Buy")
    sue.pick("Cyberware and bioware", "shelf")
    expect(sue["#wares .item"].first).to_contain_text(re.compile("Wired reflexes 1.*21,700¥ short", re.DOTALL))
    sue.pick("Within reach")
    expect(sue["#wares .why-not"]).to_have_count(0)
    sue.pick("Everything", "shelf")
    sue.type("search", "helmet")
    helmet = sue["#wares .item:has(.name:text-is('Helmet'))"]
    expect(helmet).to_contain_text("200¥")
    expect(helmet.locator(".changes")).to_contain_text("18 → 19")
    sue.shot("phone-shop")
    sue.opens(re.compile("^Helmet"))
    sue.shot("phone-buy")
    sue.sends("Buy")
    expect(sue["dialog h2"]).to_contain_text("Samurai Sue has 3,100¥")
    expect(sue["#field-search"]).to_have_value("helmet")
    sue.tab("Now")
    expect(sue["#gear"]).to_contain_text("0 karma, 3,100¥")
    expect(sue["#gear"]).to_contain_text("Helmet")
    sue.sends(re.compile("^Undo: Samurai Sue buys Helmet"))
    expect(sue["#gear"]).to_contain_text("0 karma, 3,300¥")
    expect(sue["#gear"]).not_to_contain_text("Helmet")


def choose_metatype_and_attributes(phone):
    phone.pick("Elf")
    rumors = phone["#field-rumors"]
    with phone.page.expect_response(lambda response: response.request.method == "POST"):
        rumors.press_sequentially("She owes ")
    expect(phone["#undo"]).to_contain_text("Runner")
    rumors.press_sequentially("a dragon")
    phone.shot("phone-runner")
    phone.opens("Next: Attributes")
    for name, rating in {"wil": 5, "int": 4, "qui": 3, "cha": 3, "dex": 3}.items():
        phone.pick(str(rating), name)
    budget(phone, "Attributes 20/20")
    phone.shot("phone-attributes")


def choose_qualities_and_skills(phone):
    phone.opens("Next: Qualities")
    phone.sends(re.compile("^Magician"))
    expect(phone["dialog .fault"]).to_contain_text("3 more points of handicaps")
    phone.shot("phone-qualities")
    phone.sends(re.compile("^Adept"))
    budget(phone, "Qualities 5/3")
    phone.sends("Undo")
    budget(phone, "Qualities 3/3")
    phone.sends(re.compile("^Memorable"))
    for handicap in ("Blind spot", "Addiction"):
        add(phone, handicap)
    budget(phone, "Handicaps 3/3")
    phone.opens("Next: Skills")
    for name in ("sorcery", "conjuring", "talking", "stealth"):
        phone.type(name, 4)
    for _ in range(2):
        phone.tap(re.compile("^Biotech.*more"))
    budget(phone, "Skills 18/18")
    phone.shot("phone-skills")
    phone.opens("Next: Knowledge")
    add(phone, "Magic Theory", level="4")
    add(phone, "Sperethiel")
    budget(phone, "Knowledge 6/6")


def choose_magic(phone):
    phone.opens("Next: Magic")
    phone.unfold("Add totem")
    phone.sends(re.compile("^Raven"))
    phone.unfold("Add spells")
    search = phone.page.get_by_label("Search spells")
    search.fill("combat")
    for spell in ("Fireball", "Stunbolt"):
        phone.sends(re.compile(f"^{spell}"))
        expect(phone[".picked"].filter(has_text=spell)).to_be_visible()
    offered = phone[".offers .item .name"].filter(visible=True)
    expect(offered.filter(has_text=re.compile("^(Fireball|Stunbolt|Manabolt|Heal)$"))).to_have_text(
        ["Manabolt"]
    )
    phone.shot("phone-spells")
    search.fill("no such spell")
    expect(phone[".no-match"]).to_be_visible()
    search.fill("")
    for spell in ("Heal", "Levitate"):
        phone.sends(re.compile(f"^{spell}"))
    budget(phone, "Spells 4/4")


def choose_gear_and_contacts(phone):
    phone.opens("Next: Ware")
    phone.shot("phone-ware")
    phone.opens("Next: Gear")
    phone.unfold("Add armor")
    phone.sends(re.compile("^Armor jacket"))
    phone.unfold("Add gear")
    phone.opens("Add your own", "#stock-gear-3")
    phone.type("name", "Tarot deck")
    phone.type("list_price", 50)
    phone.shot("phone-own-item")
    phone.sends("Add your own")
    # The builder comes back as it was left.
    expect(phone["#stock-gear-3"].get_by_role("button", name="Add your own")).to_be_in_viewport()
    budget(phone, "Money 1,550/24,000¥")
    phone.shot("phone-gear")
    phone.opens("Contacts")
    phone.opens(re.compile("^Talismonger"))
    phone.type("called", "Moth")
    phone.sends("Add")
    for role in ("Fixer", "Street doc", "Bartender"):
        add(phone, role)
    budget(phone, "Contacts 8/8")
    phone.shot("phone-contacts")


def budget(phone, text):
    expect(phone["dialog .budgets"]).to_contain_text(text)
