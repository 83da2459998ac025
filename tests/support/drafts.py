"""An X.07 draft called "New", and what the builder says of it."""

from shadowtable.campaign.commands import Act
from shadowtable.campaign.founding import new_campaign
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.model.seats import GM
from tests.support.table import Table

NEW = "New"


class Draft(Table):
    def __init__(self, start="", level="street"):
        super().__init__(state=new_campaign("x07", {"level": level}))
        self.act("new-character", start=start and f"sample-{start}", name=NEW)

    def fill(self, step, **values):
        self.act("build", NEW, by=NEW, step=step, **values)
        return self

    def pick(self, table, key, **values):
        self.act("pick", NEW, by=NEW, table=table, key=key, **values)
        return self

    def invent(self, table, name, **values):
        self.act("invent", NEW, by=NEW, table=table, name=name, **values)
        return self

    def bench(self, step=""):
        return workbench(self.state, GM, Act(action="build", actor=self.id(NEW), values={"step": step}))

    def remove(self, step, label):
        picked = {item.label: button for stock in self.bench(step).stocks for item, button in stock.picked}
        self.act("unpick", NEW, by=NEW, **picked[label].values)
        return self

    @property
    def faults(self):
        return list(self.bench().review.faults)

    def budget(self, label):
        return next((each.spent, each.allowed) for each in self.bench().review.budgets if each.label == label)

    def figure(self, label):
        return next(item.value for item in self.bench().figures if item.label == label)
