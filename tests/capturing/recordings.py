"""Launches on a 910B3, whose main memory gives 1,300 GB/s or more."""

import re

from tests.support import task

STREAMING = {"vec": 0.2, "scalar": 0.05, "mte2": 0.95, "mte3": 0.5}
STARVED = {"mac": 0.02, "scalar": 0.1, "mte1": 0.02, "mte2": 0.99, "fixpipe": 0.02}
SHAPES = {"inputs": "8192,8192;8192,8192", "outputs": "8192,8192"}
OF_A_PIPE = re.compile(r"ai[cv]_\w+_(ratio|rate|time\(us\))")
COLUMNS = {
    "ArithmeticUtilization": {"aiv_vec_fp32_ratio": 0.01},
    "Memory": {"aiv_main_mem_read_bw(GB/s)": 20, "aiv_main_mem_write_bw(GB/s)": 10},
    "MemoryL0": {"aic_l0a_read_bw(GB/s)": 0.5},
    "MemoryUB": {"aiv_ub_read_bw_vector(GB/s)": 30},
    "ResourceConflictRatio": {"aiv_vec_bank_cflt_ratio": 0.01},
    "L2Cache": {"aiv_write_cache_hit": 100},
    "MemoryAccess": {"aiv_read_main_memory_datas(KB)": 262144},
}


def add(us):
    """It moves 403 MB, which takes 310 us."""
    return [task("Add", us, aiv=STREAMING, **SHAPES)] * 20


def with_counters(rows, columns):
    """The same launches, as a run with another metric group records them."""
    return [{k: v for k, v in row.items() if not OF_A_PIPE.fullmatch(k)} | columns for row in rows]


def in_all_groups(rows):
    further = {group: with_counters(rows, columns) for group, columns in COLUMNS.items()}
    return {"PipeUtilization": rows, **further}


def doubtful(read_kib, us=1000):
    """A user's product without shapes: only its bytes tell whether it streams or starves."""
    rows = [task("my_gemm", us, aic=STARVED)] * 20
    moved = {"aic_read_main_memory_datas(KB)": read_kib, "aic_GM_to_L1_datas(KB)": read_kib}
    written = {"aic_write_main_memory_datas(KB)": 16, "aic_L0C_to_GM_datas(KB)": 16}
    return in_all_groups(rows) | {"MemoryAccess": with_counters(rows, moved | written)}
