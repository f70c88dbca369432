"""Physical things, in millimetres with y up, and no file format."""
