"""What the word games know of a language: its words, and things to name."""
