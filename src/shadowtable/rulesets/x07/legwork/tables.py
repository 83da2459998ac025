"""This chapter's constants and tables."""


class LegworkTables:
    pass
