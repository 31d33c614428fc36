import re
import shlex
import signal

import pytest

from harness import PATIENCE_S, plugin, wait_until
from merging import DUELS, SOLO, assert_sound, outcome_of, query

# Three games a seed, and one more that takes its time.
SLOW = (*SOLO, "dawdler=" + plugin("sleep") + ":ms=400", "--seeds", 24)


def exchanges(sensei):
    return list(sensei.folder.glob("sensei-*"))


def start_slow(sensei, *more):
    """Returns once each of two tasks has played something."""
    process = sensei.start(*SLOW, "--slurm", 2, *more)
    wait_until(lambda: len(list(sensei.folder.glob("sensei-*/*.count"))) == 2)
    return process


def assert_as_one_run(sensei, run, ordered=False):
    sensei(*run, "--db", "whole.db", "--jobs", 1 if ordered else 8)
    assert outcome_of(sensei, "sensei.db", ordered) == outcome_of(sensei, "whole.db", ordered)
    assert_sound(sensei.db)


@pytest.mark.parametrize("run, arrays", [
    ((*SOLO, "--seeds", 7), 1),
    ((*SOLO, "--seeds", 1, "--format", "knockout"), 2),
    ((*DUELS, "--seeds", 4, "--format", "knockout"), 2),
], ids=["all", "solo-knockout", "duel-knockout"])
def test_slurm_gives_the_games_of_one_run(sensei, slurm, run, arrays):
    done = sensei(*run, "--slurm", 3)
    assert done.stderr.count("submitted") == arrays and "Rank" in done.stdout
    assert not exchanges(sensei) and not slurm.tasks()
    assert_as_one_run(sensei, run, ordered=True)
    assert "nothing new" in sensei("resume", "--slurm", 3).stderr


def test_a_second_run_plays_only_what_a_failed_task_left_out(sensei, slurm):
    process = start_slow(sensei)
    [second] = [task for task in slurm.tasks() if task.endswith("_2")]
    slurm("scancel", "--signal=KILL", second)
    err = process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode == 1 and "1 task left" in err and "2.log" in err
    assert "(tasks: " in err and "sensei resume --slurm 2 cup" in err
    stored = sensei.stored_games()
    assert 48 <= stored < 96
    assert f"submitted {96 - stored} games as 1 task " in sensei("resume", "--slurm", 2).stderr
    assert_as_one_run(sensei, SLOW)


def test_ctrl_c_cancels_the_array_and_keeps_what_was_played(sensei, slurm):
    process = start_slow(sensei)
    assert "another sensei" in sensei.refusal("resume", "--slurm", 2, status=1)
    process.send_signal(signal.SIGINT)
    err = process.communicate(timeout=PATIENCE_S)[1]
    stored = sensei.stored_games()
    assert process.returncode == 130 and not slurm.tasks()
    assert 0 < stored < 96 and f"This run stored {stored} games" in err
    assert f"submitted {96 - stored} games as 4 tasks" in sensei("resume", "--slurm", 4).stderr
    assert_as_one_run(sensei, SLOW)


def test_the_next_run_takes_over_from_a_submitter_that_died(sensei, slurm):
    start_slow(sensei).kill()
    sensei.env["SQUEUE_PARTITION"] = "another"
    err = sensei("resume", "--slurm", 2).stderr
    assert "of an earlier run" in err and "submitted" not in err and "played 96 games" in err
    assert_as_one_run(sensei, SLOW)


def test_a_run_without_slurm_picks_up_what_was_handed_back(sensei, slurm):
    start_slow(sensei).kill()
    slurm.clear()
    [folder] = exchanges(sensei)
    assert folder.stat().st_mode & 0o077 == 0
    assert query(folder / "order.sqlite", "PRAGMA journal_mode") == [("delete",)]
    assert not list(folder.glob("*-wal"))
    assert re.search(r"picked up \d+ games", sensei("resume", "--jobs", 8).stderr)
    assert_as_one_run(sensei, SLOW)


def test_an_order_holds_no_results_and_flags_reach_sbatch(sensei, slurm):
    sensei("run", "tetris", "other=greedy", "--seeds", 1, "--set", "ticks=5")
    sensei(*SOLO, "--seeds", 3)
    sensei.start(*SOLO, "--seeds", 5, "--slurm", 5, "--jobs", 2, "--sbatch", "hold",
                 "--sbatch=--comment=a $b")
    tasks = wait_until(slurm.tasks)
    assert [task.split("_")[1] for task in tasks] == ["4", "5"]
    assert slurm("squeue", "-h", "-o", "%c %k") == ["2", "a", "$b"]
    order = exchanges(sensei)[0] / "order.sqlite"
    assert query(order, "SELECT (SELECT count(*) FROM tournament), (SELECT count(*) FROM version),"
                 " (SELECT count(*) FROM result)") == [(1, 3, 0)]


def test_users_text_stays_text(sensei, slurm):
    text = "a b'\"$(touch made);`touch made` %j"
    err = sensei.refusal(*SOLO, "--seeds", 2, "--name", text, "--shared", text, "--slurm", 2,
                         "--sbatch", "partition=absent", status=1)
    assert "Slurm took no tasks" in err and "absent" in err
    hint = shlex.split(err.split("To play the rest: sensei ")[1].replace("absent", "main"))
    assert "played 6 games" in sensei(*hint).stderr
    assert not list(sensei.folder.rglob("made"))


def test_a_task_that_cannot_play_is_quoted(sensei, slurm):
    process = sensei.start(*SOLO, "--seeds", 2, "--slurm", 2, "--sbatch", "hold")
    tasks = wait_until(slurm.tasks)
    (exchanges(sensei)[0] / "order.sqlite").write_text("name,score\n" * 100)
    slurm("scontrol", "release", ",".join(tasks))
    err = process.communicate(timeout=PATIENCE_S)[1]
    assert process.returncode == 1
    assert "2 tasks left 6 games out" in err and "not a sensei database" in err
