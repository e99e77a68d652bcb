"""The `advisor` program: what concerns the process as a whole, around the command line."""

import gc
import os
import signal
import sys

_ENDINGS = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


def run() -> None:
    # Nearly all of start-up's objects live to the end, and looking for garbage among them costs a
    # fifth of a small run.
    gc.set_threshold(1_000_000)
    # Nothing here multiplies matrices, and a many-core host would start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A cancelled CI job or a closed terminal cleans up as after Ctrl-C. Under nohup it goes on.
    for number in _ENDINGS:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _end)
    try:
        from advisor.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # the last collection would only delay the exit


def _end(number: int, _: object) -> None:
    for other in _ENDINGS:  # a shell sends SIGHUP again, which would cut the cleaning short
        signal.signal(other, lambda *_: None)
    sys.exit(128 + number)


if __name__ == "__main__":
    run()
