"""The value of a house rule."""

Setting = bool | int | str
