"""This chapter's constants and tables."""


class BuildingTables:
    pass
