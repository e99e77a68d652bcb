"""The program that the profiler starts: it runs the benchmark, and records how that ended.

The profilers drop their program's exit status. They also change its arguments: msprof leaves out
the empty ones, and `msprof op` splits them at spaces. So the command comes in a file beside this
one. It runs as a copy, outside any virtual environment, and imports nothing of advisor.
"""

import json
import subprocess
from pathlib import Path

NOT_STARTED = 127
"""The status that a shell gives."""


def launch(here: Path) -> int:
    job = json.loads((here / "job.json").read_bytes())
    with Path(job["log"]).open("ab", buffering=0) as log:
        try:
            status = subprocess.call(
                job["command"], cwd=job["folder"], stdout=log, stderr=log, close_fds=False
            )
        except OSError as error:
            log.write(f"{error}\n".encode(errors="replace"))
            status = NOT_STARTED
    (here / "ending.json").write_text(json.dumps([status, Path(job["log"]).stat().st_size]))
    return status


if __name__ == "__main__":
    raise SystemExit(launch(Path(__file__).parent))
