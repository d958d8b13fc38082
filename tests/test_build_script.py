"""build.py's set-up, with the steps that need the network stood in for."""

import importlib.util
import shutil
import sys

import pytest

from tests.commands import ROOT


@pytest.fixture
def script(tmp_path):
    for name in ("build.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("build_script", tmp_path / "build.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.lock = tmp_path / "site.txt"
    module.lock.write_text("sympy==1\n")
    module.steps, module.outcome = [], lambda: 0

    def step(command):
        module.steps.append(command[2])
        module.PYTHON.parent.mkdir(exist_ok=True)
        module.PYTHON.touch()
        return module.outcome() if command[2] == "pip" else 0

    def run():
        module.steps.clear()
        module.ensure([module.lock])
        return module.steps

    module.real_step = module.run_with_progress
    module.run_with_progress, module.run = step, run
    return module


def test_set_up_happens_once_and_again_when_the_lock_changes(script):
    assert script.run() == ["venv", "pip", "pip"]
    assert script.run() == []
    script.lock.write_text("sympy==2\n")
    assert script.run() == ["ensurepip", "pip", "pip"]
    assert script.run() == []


def test_an_interrupted_set_up_starts_again_from_nothing(script):
    def interrupt():
        (script.VENV / "half-installed").mkdir()
        raise KeyboardInterrupt

    script.outcome = interrupt
    with pytest.raises(KeyboardInterrupt):
        script.run()
    script.outcome = lambda: 0
    assert script.run() == ["venv", "pip", "pip"]
    assert not (script.VENV / "half-installed").exists()


@pytest.mark.parametrize("status", [0, 3])
def test_a_step_speaks_only_of_progress_unless_it_fails(script, capfd, status):
    code = f"import sys; print('Collecting a==1'); print('noise', file=sys.stderr); exit({status})"
    assert script.real_step([sys.executable, "-c", code]) == status
    said = capfd.readouterr().err
    assert "a==1" in said and ("noise" in said) == bool(status)


def test_a_failed_update_keeps_the_environment_that_worked(script):
    script.run()
    script.lock.write_text("sympy==2\n")
    script.outcome = lambda: 1
    with pytest.raises(SystemExit, match="Check the network"):
        script.run()
    script.lock.write_text("sympy==1\n")
    assert script.run() == []
