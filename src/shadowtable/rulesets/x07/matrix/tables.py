"""This chapter's constants and tables."""


class MatrixTables:
    pass
