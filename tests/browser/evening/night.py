"""Who is at the table."""

from playwright.sync_api import expect

from tests.support.screen import PHONE

PARTY = ("Samurai Sue", "Silver Skye", "Rigger Rae", "Rikki")


class Night:
    def __init__(self, server, gm, screens):
        self.server, self.gm, self.screens = server, gm, screens
        self.phones = {name: screens(PHONE) for name in PARTY}
        self.sue, self.skye, self.rae, self.rikki = self.phones.values()

    def dice(self, *rolls):
        self.server.load_dice(*rolls)

    def turns_go_to(self, *names):
        """The GM ends turn after turn, and each goes to the next of these."""
        for name in names:
            self.gm.sends("Next turn")
            self.it_is_the_turn_of(name)

    def it_is_the_turn_of(self, name):
        expect(self.gm["#turn .whose strong"]).to_have_text(name)

    def has_boxes(self, name, track, marked):
        expect(self.gm.boxes(name, track)).to_have_count(marked)
