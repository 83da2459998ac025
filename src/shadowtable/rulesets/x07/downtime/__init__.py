"""Rest, drugs and rent."""
