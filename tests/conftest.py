import gc
import itertools
import json

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from bjodds.cli.main import main
from bjodds.engine.chances import inner_sum
from tests.sharing import share_between_tests

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# These ask about the same counted games. Side by side, most of them go to one worker.
_TOGETHER = ("counting/", "training/", "cli/", "test_docs.py", "web/test_answers.py")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda test: not test.nodeid.removeprefix("tests/").startswith(_TOGETHER))


def pytest_collection_finish():
    """Exact values make millions of objects and little garbage, so it is seldom looked for."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True, scope="session")
def _sharing():
    with pytest.MonkeyPatch.context() as monkeypatch:
        share_between_tests(monkeypatch)
        yield


@pytest.fixture(autouse=True)
def _as_in_a_new_process(monkeypatch):
    """Otherwise the last digit of a value could depend on the tests that ran before."""
    monkeypatch.setattr(inner_sum, "_solutions", itertools.count())


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs the command in an empty folder. It must end with `status`."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return run


@pytest.fixture
def ask(run):
    return lambda *args: json.loads(run(*args, "--format", "json").stdout)
