"""Wood: templates, a cut list, stencils, jigs and G-code for saw, drill and router."""

from collections.abc import Iterator

from fabgen.methods import Output
from fabgen.methods.stems import file_stems
from fabgen.methods.wood.tooling import with_real_tools
from fabgen.model.design import Design
from fabgen.parts.kit import Kit
from fabgen.parts.workface import workfaces


def fit(kit: Kit, design: Design) -> Kit:
    return with_real_tools(kit, design.workshop.wood)


def files(kit: Kit, design: Design) -> Iterator[Output]:
    from fabgen.methods.wood.jigs import jig_files, plan_jigs
    from fabgen.methods.wood.papers import papers
    from fabgen.methods.wood.programs import programs

    faces = workfaces(kit)
    stems = dict(zip(faces, file_stems(face.name for face in faces), strict=True))
    jigs = plan_jigs(stems, design)
    yield from papers(kit, faces, jigs, design)
    yield from programs(stems, design.workshop.wood)
    yield from jig_files(jigs, design)
