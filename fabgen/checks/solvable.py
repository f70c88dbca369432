"""Can each puzzle be solved?"""

from collections.abc import Iterator

from fabgen.model.design import Design, Riddle
from fabgen.model.finding import Basis, Finding, Fix


def of_design(design: Design) -> Iterator[Finding]:
    for riddle in design.find(Riddle):
        solution = design.solution(riddle)
        settings = {f"{riddle.key}.{key}": value for key, value in solution.settings.items()}
        fix = None
        if solution.verdict == "no" or solution.remedy:
            fix = Fix(solution.remedy or "Change the puzzle.", settings)
        basis: Basis = "sampled" if solution.verdict == "unknown" else "proof"
        game = riddle.name if riddle.name in design.games else None
        yield Finding(
            "solvable",
            solution.verdict,
            basis,
            solution.message,
            fix,
            game=game,
            witness=solution.moves,
        )
