"""Booklets, guides, templates and reports, as pages of text and artwork."""
