"""Rest and rent."""
