"""Cut files as MeerK40t loads them, with a dummy device so that no machine is looked for."""

import json
import subprocess
import sys

from tests.programs import ENVIRONMENT, ROOT, program


def read_in_meerk40t(files, home):
    """For each file, its operations in order, as (kind, shapes, [left, top, right, bottom] in mm).

    It runs in a process of its own, whose settings go in the folder ``home``.
    """
    program("meerk40t")
    settings = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "LOCALAPPDATA"), str(home))
    command = [sys.executable, "-m", __name__, *map(str, files)]
    done = subprocess.run(command, cwd=ROOT, env=ENVIRONMENT | settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout.splitlines()[-1])


def _load(files):
    from meerk40t.core import core, svg_io
    from meerk40t.core.node.node import Node
    from meerk40t.core.units import UNITS_PER_MM
    from meerk40t.device import basedevice, dummydevice
    from meerk40t.dxf import plugin as dxf
    from meerk40t.extra import lbrn
    from meerk40t.kernel import Kernel

    kernel = Kernel("MeerK40t", "0", "reader", ansi=False, ignore_settings=True)
    for module in (basedevice, dummydevice, core, svg_io, dxf, lbrn):
        kernel.add_plugin(module.plugin)
    kernel(partial=True)
    kernel.console("service device start dummy 0\n")
    elements = kernel.elements
    for file in files:
        elements.clear_all()
        elements.load_default(performclassify=False)
        assert elements.load(file)
        operations = []
        for operation in elements.ops():
            if shapes := [reference.node for reference in operation.children]:
                box = Node.union_bounds(shapes)
                operations.append((operation.type, len(shapes), [v / UNITS_PER_MM for v in box]))
        yield operations
    kernel()


if __name__ == "__main__":
    print(json.dumps(list(_load(sys.argv[1:]))))
