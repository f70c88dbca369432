"""What games of strategy share, so that each game's own file reads like its rules."""
