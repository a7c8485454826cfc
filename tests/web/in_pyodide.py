"""Runs under Pyodide: pytest, skipping each test that needs what Pyodide lacks."""

import os
import sys

import pytest

from bsv import BsvError
from bsv.codec import read_picture
from harness.trace import expectations

MISSING_MODULES = {"PIL", "pygame", "filelock", "_multiprocessing"}
MISSING_ABILITIES = ("can't start new thread", "emscripten does not support processes")


def lack(error):
    while error is not None:
        if isinstance(error, ModuleNotFoundError) and error.name in MISSING_MODULES:
            return f"Pyodide has no {error.name}"
        if any(words in str(error) for words in MISSING_ABILITIES):
            return "Pyodide has no threads or processes"
        error = error.__cause__ or error.__context__
    return None


class SkipWhatIsLacking:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = yield
        if report.failed and call.excinfo and (reason := lack(call.excinfo.value)):
            report.outcome, report.longrepr = "skipped", (str(item.path), 0, reason)
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector):
        report = yield
        if report.failed and (reason := lack(report.call.excinfo.value)):
            report.outcome, report.longrepr = "skipped", (str(collector.path), 0, reason)
        return report


def load_png(path):
    """In place of Pillow, so that the traces that expect a picture are run too."""
    try:
        return read_picture(path.read_bytes())[0].rgba[..., :3]
    except BsvError as error:
        raise OSError(f"not a picture ({error})") from None


if __name__ == "__main__":
    os.chdir("/project")
    expectations.load_picture = load_png
    os.environ["HYPOTHESIS_PROFILE"] = "brief"
    options = ["-q", "--capture=sys", "-p", "no:faulthandler", "-p", "no:cacheprovider"]
    sys.exit(pytest.main([*options, *sys.argv[1:]], [SkipWhatIsLacking()]))
