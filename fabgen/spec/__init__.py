"""TOML, units and overrides into validated, frozen values."""
