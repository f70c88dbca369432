"""The operations behind the public names in :mod:`fabgen`."""
