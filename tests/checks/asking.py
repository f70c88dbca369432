"""Asking one module's questions of a design, and applying the fix that comes back."""

import fabgen


def found(module, design, settings, check):
    findings = module.of_design(fabgen.load(design, settings))
    return [finding for finding in findings if finding.check == check]


def refused_and_mended(module, design, settings, check):
    """The first ``no``, after showing that its fix leaves none."""
    (bad, *_) = (f for f in found(module, design, settings, check) if f.verdict == "no")
    assert bad.fix.set
    mended = found(module, design, {**settings, **bad.fix.set}, check)
    assert all(finding.verdict == "yes" for finding in mended)
    return bad
