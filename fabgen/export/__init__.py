"""Parts and pages to the bytes of a file, one module a format."""
