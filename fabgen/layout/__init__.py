"""Where things are and what joins them. Distances are in pitches, not millimetres."""
