from shadowtable.engine.rules.named import NamedRule
from tests.brawl.combat import rules
from tests.brawl.settings import Settings

RULES = [NamedRule("brawl.attack", rules.attack, Settings.of({}))]
