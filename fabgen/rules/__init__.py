"""Games, puzzles, solvers and playtests on a layout."""
