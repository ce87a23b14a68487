import runpy

from tests.helpers import ROOT


def test_the_generated_tables_are_current():
    expected = runpy.run_path(ROOT / "tables" / "regenerate.py")["files"]()
    found = {
        path.name: path.read_text("utf-8")
        for path in (ROOT / "tables").iterdir()
        if path.suffix in (".html", ".csv")
    }
    stale = sorted(name for name in found | expected if found.get(name) != expected.get(name))
    assert not stale, "Run: python tables/regenerate.py"
