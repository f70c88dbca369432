"""Board games and puzzles, checked and ready to make."""
