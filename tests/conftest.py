import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.commands import ROOT, mhcalc

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The folder of source documents and test games, which is kept beside the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the reference material is not beside the project, in ../shared")
    return folder


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Our own site, built once by the real command."""
    folder = tmp_path_factory.mktemp("built") / "site"
    done = mhcalc("build", "--site-dir", folder, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return folder
