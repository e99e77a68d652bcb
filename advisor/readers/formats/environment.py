"""In torch_npu's profiler_metadata.json: variables that slow the host, and the rank's groups."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from advisor.model.capture import Capture, Chunk, Reading
from advisor.readers.msprof.metadata import parallel_groups, read_record
from advisor.readers.registry import Format, never


def read(capture: Capture, _: int) -> Iterator[Reading]:
    file = capture.files[0]
    metadata = read_record(file, file.name)
    if groups := parallel_groups(metadata):
        yield Chunk("membership", pd.DataFrame({"parallel_groups": [groups]}), file.name)
    variables = metadata.get("ENV_VARIABLES")
    if not isinstance(variables, dict):
        return
    blocking, level = (
        str(variables.get(name, np.nan)).strip()
        for name in ("ASCEND_LAUNCH_BLOCKING", "ASCEND_GLOBAL_LOG_LEVEL")
    )
    row = {
        "launch_blocking": float(blocking == "1") if blocking != "nan" else np.nan,
        "log_level": float(level) if re.fullmatch("[0-4]", level) else np.nan,
    }
    yield Chunk("environment", pd.DataFrame([row]), file.name)


FORMAT = Format(never, read, companions=re.compile(r"profiler_metadata\.json"))
