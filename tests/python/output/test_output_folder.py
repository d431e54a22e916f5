import itertools
import subprocess
import sys
from pathlib import Path

import pytest

from basketry.output_folder import OutputError, publishing

OLD = {"items.csv": "old items", "rules.csv": "old rules", "evaluation.csv": "old evaluation"}
NEW = {"items.csv": "old items", "rules.csv": "new rules", "report.html": "new report"}

# Stages NEW, then dies with no chance to clear up, just before the given rename.
KILLED_RUN = f"""
import itertools, os, sys
from pathlib import Path
from basketry.output_folder import publishing

renames, replace = itertools.count(), Path.replace
with publishing(Path(sys.argv[1])) as folder:
    (folder.work / "spill").touch()
    for name, text in {NEW}.items():
        (folder.staging / name).write_text(text)
    Path.replace = lambda *paths: (
        os._exit(9) if next(renames) == int(sys.argv[2]) else replace(*paths)
    )
"""


def run(out, files, **options):
    with publishing(out, **options) as folder:
        for name, text in files.items():
            (folder.staging / name).write_text(text)


def results(out):
    ignored = {".basketry", "basketry.log"}
    return {path.name: path.read_text() for path in out.iterdir() if path.name not in ignored}


@pytest.fixture
def out(tmp_path):
    folder = tmp_path / "my [2024]" / "output"
    run(folder, OLD)
    return folder


def test_a_run_replaces_its_own_files_and_no_others(out):
    (out / "notes.txt").write_text("mine")
    run(out, NEW)
    assert results(out) == NEW | {"notes.txt": "mine"}
    assert {path.name for path in (out / ".basketry").iterdir()} <= {"lock", "manifest.json"}


@pytest.mark.parametrize("error", [RuntimeError, KeyboardInterrupt, FileNotFoundError])
def test_a_failed_run_leaves_the_previous_output_and_its_log(out, error):
    with pytest.raises(error), publishing(out) as folder:
        (folder.staging / "rules.csv").write_text("half")
        folder.log.write_text("what went wrong")
        raise error
    assert results(out) == OLD
    assert (out / "basketry.log").read_text() == "what went wrong"
    assert not folder.work.exists()


@pytest.mark.parametrize("failing", range(8))
def test_a_failure_at_any_step_of_the_swap_is_undone(out, monkeypatch, failing):
    renames, replace = itertools.count(), Path.replace

    def held_open(source, target):
        if next(renames) == failing:
            raise PermissionError(13, "Permission denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises(OutputError, match="Permission denied"):
        run(out, NEW)
    assert results(out) == OLD
    run(out, NEW)
    assert results(out) == NEW


@pytest.mark.parametrize("killed_at", [0, 2, 5, 7])
def test_the_next_run_clears_up_after_a_killed_one(out, killed_at):
    killed = subprocess.run([sys.executable, "-c", KILLED_RUN, out, str(killed_at)], check=False)
    assert killed.returncode == 9
    assert killed_at > 0 or results(out) == OLD
    with publishing(out) as folder:
        assert results(out) == OLD
        assert [*folder.work.iterdir(), *folder.staging.iterdir()] == []


def test_a_second_run_is_refused_and_leaves_the_first_alone(out):
    with publishing(out) as folder:
        (folder.staging / "rules.csv").write_text("first")
        folder.log.write_text("running")
        with pytest.raises(OutputError, match="Another basketry run"):
            run(out, NEW)
    assert results(out) == {"rules.csv": "first"}
    assert folder.log.read_text() == "running"


@pytest.mark.parametrize("name", ["rules.csv", "report.html", "basketry.log"])
def test_a_foreign_file_is_refused_before_the_work(tmp_path, name):
    (tmp_path / name).write_text("mine")
    for _ in range(2):
        with pytest.raises(OutputError, match=f"{name} was not written"), publishing(tmp_path):
            pytest.fail("The run started.")
    assert (tmp_path / name).read_text() == "mine"


def test_an_edited_file_is_refused_before_the_work(out):
    (out / "rules.csv").write_text("edited")
    with pytest.raises(OutputError, match=r"rules\.csv .* edited"), publishing(out):
        pytest.fail("The run started.")
    assert results(out) == OLD | {"rules.csv": "edited"}


def test_a_file_edited_during_the_run_is_kept(out):
    with pytest.raises(OutputError, match=r"rules\.csv"), publishing(out) as folder:
        (folder.staging / "rules.csv").write_text("new")
        (out / "rules.csv").write_text("edited")
    assert results(out) == OLD | {"rules.csv": "edited"}


def test_an_edited_file_that_is_not_in_the_way_is_kept(out):
    (out / "evaluation.csv").write_text("edited")
    run(out, NEW, names=NEW)
    assert results(out) == NEW | {"evaluation.csv": "edited"}


@pytest.mark.parametrize(
    "manifest", ["{", "[]", '{"format": 2, "files": {}}', '{"format": 1, "files": {"../a": ""}}']
)
def test_an_unreadable_manifest_is_refused(out, manifest):
    (out / ".basketry" / "manifest.json").write_text(manifest)
    with pytest.raises(OutputError, match="damaged, or comes from another version"):
        run(out, NEW)
    assert results(out) == OLD


def test_a_file_is_not_an_output_folder(tmp_path):
    (tmp_path / "orders.csv").write_text("mine")
    with pytest.raises(OutputError, match=r"orders\.csv is a file"):
        run(tmp_path / "orders.csv", NEW)


# A manifest as version 0.1.0 wrote it, for the files of OLD.
FORMAT_1 = """{
  "format": 1,
  "files": {
    "evaluation.csv": "360769b1f9acfeedbbc339359807633dda665e446206f84880c405c968e21101",
    "items.csv": "2b6c2880b6ad90656a4623e9cd289dec5b63270c563f13c1676cfabdb5a3d5f3",
    "rules.csv": "2166c323fc72d046f9f1a0e0bc88a96ca10bc8ad58d62db5f3f4e6e5ccf3d070"
  }
}"""


def test_a_folder_of_format_1_opens(tmp_path):
    for name, text in OLD.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "basketry.log").write_text("Spark's log")
    (tmp_path / ".basketry").mkdir()
    (tmp_path / ".basketry" / "lock").touch()
    (tmp_path / ".basketry" / "manifest.json").write_text(FORMAT_1)
    run(tmp_path, NEW)
    assert results(tmp_path) == NEW


def test_a_report_alone_never_replaces_tables(out):
    with pytest.raises(OutputError, match="holds the tables of a run"):
        run(out, {"report.html": "alone"}, names=["report.html"])
    assert results(out) == OLD
