import csv
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from bjodds import Game
from bjodds.engine.chances.inner_sum import compiled_kernel
from tests.helpers import COMMAND, game

CLEAN = "name,A,2,3,4,5,6,7,8,9,10\none,4,4,4,4,4,4,4,4,4,16\ntwo,3,4,4,2,4,4,4,4,4,15\n"


def values(text):
    return [float(row["ev"]) if row["ev"] else None for row in csv.DictReader(text.splitlines())]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffMy shoes, Monday\r\n\r\n"
        + CLEAN.replace(",", ";").replace("\n", "\r\n")
        + ";;;\r\n",
        CLEAN.lower().replace(",", "\t").replace("\n", "\r"),
        CLEAN.replace(",16", ",16.0").replace(",10\n", ", Tens\n"),
        "2,3,4,5,6,7,8,9,T,J,Q,K,Ace\n4,4,4,4,4,4,4,4,4,4,4,4,4\n4,4,2,4,4,4,4,4,4,4,4,3,3\n",
    ],
)
def test_files_as_spreadsheets_save_them_give_the_same_values(text, run):
    Path("shoes.csv").write_bytes(text.encode())
    expected = [game("1D").round_ev(), game("", "3 4 4 2 4 4 4 4 4 15").round_ev()]
    found = values(run("batch", "shoes.csv", "--jobs", 1).stdout)
    assert found == pytest.approx(expected, abs=1e-16)  # A stack adds the upcards in its own order.


def test_bad_rows_are_reported_by_line_and_the_rest_go_on(run):
    Path("shoes.csv").write_text(
        CLEAN
        + "\nbad,x,4,4,4,4,4,4,4,4,16\nfew,1,1,1,0,0,0,0,0,0,1\nshort,4\n"
        + "=1+1,4,4,4,4,4,4,4,4,4,16\n"
    )
    result = run("batch", "shoes.csv", "--jobs", 2, "-o", "out.csv", status=1)
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == [
        "Line 5",
        "Line 6",
        "Line 7",
    ]
    text = Path("out.csv").read_text()
    assert [value is None for value in values(text)] == [False, False, True, True, True, False]
    assert text.splitlines()[-1].startswith("'=1+1,4,")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4,4,4,4,4,4,4,4,4,16\n", "No header"),
        ("A,2,3,4,5,6,7,8,9\n", "no column for 10"),
        ("A,A,2,3,4,5,6,7,8,9,10\n", "two columns"),
        ("A,2,3,4,5,6,7,8,9,10,k\n", "J, Q and K all together"),
        ("Queens,A,2,3,4,5,6,7,8,9,10,J\n", "J, Q and K all together"),
    ],
)
def test_an_unclear_header_is_refused(text, message, run):
    Path("shoes.csv").write_text(text)
    assert message in run("batch", "shoes.csv", status=2).stderr


def test_shoes_come_from_standard_input_less_the_seen_cards():
    done = subprocess.run(
        [*COMMAND, "batch", "--seen", "A 4 4 K"],
        input=CLEAN,
        capture_output=True,
        text=True,
        check=True,
    )
    assert values(done.stdout)[0] == pytest.approx(game("", "3 4 4 2 4 4 4 4 4 15").round_ev())


def test_a_sample_depends_on_its_seed_and_not_on_the_jobs(run):
    one, two, other = (
        run("batch", "--sample", 9, "--penetration", "75%", "--seed", seed, "--jobs", jobs).stdout
        for seed, jobs in ((1, 1), (1, 2), (2, 2))
    )
    assert values(one) == pytest.approx(values(two), abs=1e-14)
    assert values(one) != values(other)
    assert {sum(map(int, row[:10])) for row in list(csv.reader(one.splitlines()))[1:]} == {78}


@pytest.mark.parametrize(
    ("options", "left"),
    [
        (["-r", "2D"], 52),
        (["-r", "2D H17 75%"], 26),
        (["-r", "2D CSM"], 104),
        (["-r", "2D H17 75%", "--penetration", "1/4"], 78),
        (["-r", "2D", "--penetration", "1.5 decks dealt"], 26),
        (["-r", "2D SPANISH"], 48),
    ],
)
def test_a_sample_is_dealt_to_the_option_or_else_to_the_rules_penetration(options, left, run):
    done = run("batch", "--sample", 1, "--jobs", 1, *options)
    assert sum(map(int, done.stdout.splitlines()[1].split(",")[:10])) == left
    assert not done.stderr


@pytest.mark.parametrize("option", [("--penetration", "0.5"), ("--seed", 0)])
def test_options_for_a_sample_are_refused_with_a_file(option, run):
    Path("shoes.csv").write_text(CLEAN)
    assert f"{option[0]} is for --sample" in run("batch", "shoes.csv", *option, status=2).stderr


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="No affinity on this system.")
def test_a_process_held_to_one_core_starts_no_workers(run, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0})
    monkeypatch.setattr("bjodds.support.processes.ProcessPoolExecutor", None)
    assert len(values(run("batch", "--sample", 2, "--decks", 1).stdout)) == 2


def test_a_collected_batch_leads_with_its_answer(run):
    Path("shoes.csv").write_text(CLEAN + "poor,1,4,4,4,4,4,4,4,4,12\n")
    shown = run("batch", "shoes.csv", "-f", "table", "--jobs", 1).stdout
    found = values(run("batch", "shoes.csv", "--jobs", 1).stdout)
    assert f"ahead in 2 of 3 shoes valued. The mean is {sum(found) / 3:+.3%}" in shown


@pytest.fixture
def kernel_on_disk():
    """Otherwise each worker of a long batch might compile it, all at the same time."""
    with compiled_kernel():
        Game("1D SPL0").round_ev()


def wait_for_rows(folder):
    deadline = time.monotonic() + 60
    while not any(path.stat().st_size > 200 for path in folder.glob(".*partial")):
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_no_file(stop, tmp_path, kernel_on_disk):
    command = [*COMMAND, "batch", "--sample", "1e6", "--jobs", "2", "-o", tmp_path / "out.csv"]
    # A shell's background jobs inherit "ignore" for SIGINT.
    default = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default) as process:
        wait_for_rows(tmp_path)
        process.send_signal(stop)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0
    assert os.listdir(tmp_path) == []


def test_a_dask_cluster_loses_no_row_when_a_worker_is_killed(run, tmp_path, kernel_on_disk):
    sample = ["batch", "--sample", "200", "--decks", "2", "--penetration", "0.25"]
    local = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with local as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        command = [*COMMAND, *sample, "--scheduler", cluster.scheduler_address, "-o", "out.csv"]
        with subprocess.Popen(command) as process:
            wait_for_rows(tmp_path)
            os.kill(victim, signal.SIGKILL)
            assert not Path("out.csv").exists()
            assert process.wait(120) == 0
    assert values(Path("out.csv").read_text()) == pytest.approx(
        values(run(*sample).stdout), abs=1e-14
    )
