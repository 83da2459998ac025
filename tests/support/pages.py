"""What a table's forms and sheets show, in any system."""


def pool(table, action, actor="", /, **values):
    """The pool on a form, such as "8 dice"."""
    return table.form(action, actor, **values).form.forecasts[0].summary


def on_sheet(table, who):
    """Every item on a sheet, by its label."""
    return {item.label: item for section in table.view().sheet(table.id(who)) for item in section.items}


def sheet(table, who):
    """Every value on a sheet, by its label."""
    return {label: item.value for label, item in on_sheet(table, who).items()}
