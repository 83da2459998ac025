"""This chapter's constants and tables."""


class DowntimeTables:
    pass
