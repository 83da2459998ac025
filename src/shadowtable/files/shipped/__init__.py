"""The run that comes with every demo. Each system's figures for it are in its `data/run.toml`."""
