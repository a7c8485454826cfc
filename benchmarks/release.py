"""Release 0.1.0, taken from this clone's history, as a baseline to run beside."""

import shutil
import subprocess
from pathlib import Path

from benchmarks.figures import UnavailableError

RELEASE, RELEASE_NAME = "3b2d3de", "release 0.1.0"
ROOT = Path(__file__).parents[1]


def unpack_release(folder: Path) -> Path:
    archive = folder / "release.zip"
    git = ["git", "-C", str(ROOT), "archive", "-o", str(archive), RELEASE]
    try:
        subprocess.run(git, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        raise UnavailableError(f"it needs git, and a clone that holds {RELEASE}") from None
    shutil.unpack_archive(archive, folder / "release")
    return folder / "release"
