import inspect
import re

from fabgen.rules.games import nine_mens_morris
from tests.programs import ROOT


def test_the_guide_quotes_the_rules_file_as_it_is():
    guide = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    excerpts = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    assert excerpts
    assert [text for text in excerpts if text not in inspect.getsource(nine_mens_morris)] == []
