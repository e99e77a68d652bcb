# Peaks of one chip (of one die on A3). A figure that is left out is unknown, and no floor uses it.
# The compiler's bytes-per-cycle planning figures are left out on purpose: they miss the bandwidths
# that msopprof states by up to a fifth, in both directions.
sources:
  ini: the platform_config files of the CANN runtime (hicann/runtime)
  msprof: test data of Ascend/msprof
  msopprof: the roofline tables of Ascend/msopprof
  guide: the instruction-rate appendices of the Ascend C guide (asc-devkit)
  samples: the best-practice samples of asc-devkit
  msmodeling: the device profiles of Ascend/msmodeling
  sheet: a product data sheet, not cross-checked
  captures: clocks that published captures record

# ids: `platform_version` and `NPU_INFO.name`, from msprof's chip_manager.py and db_constant.h.
# cube_rates: relative to fp16, at which a core does 8,192 operations a cycle.
# line_bytes: the alignment that rows in global memory need for full speed.
families:
  "310": {ids: [0, Ascend310], split: false, cube_rates: {FLOAT16: 1, INT8: 2}, sources: [sheet]}
  310P: {ids: [2, 3, 4, Ascend310P], split: false, cube_rates: {FLOAT16: 1, INT8: 2, INT4: 4}, sources: [ini]}
  310B: {ids: [7, 8, 11, Ascend310B], split: false, cube_rates: {FLOAT16: 1}, sources: [ini]}
  910A: {ids: [1, Ascend910A], split: false, cube_rates: {FLOAT16: 1, INT8: 2}, sources: [sheet]}
  A2:
    ids: [5, Ascend910B]
    split: true
    line_bytes: 512
    cube_rates: {FLOAT16: 1, BF16: 1, INT8: 2, INT4: 4, HF32: 0.5, FLOAT: 0.25}
    sources: [guide]
  "950":
    ids: [15, 16, Ascend950]
    split: true
    line_bytes: 128
    cube_rates: {FLOAT16: 1, BF16: 1, INT8: 2, FLOAT8: 2, FLOAT4: 4, HF32: 0.5, FLOAT: 0.0625}
    sources: [guide]

# cores: cube (or AI) cores, then vector cores. mhz: the usual clock first.
# memory: for each kind that is fitted, the usual one first, GB/s of main memory, then of L2.
# also: other names, which several chips may share.
# rare: taken only where it is named, or where a capture records its cores and clock.
# Where one entry stands for several part numbers, l2_mib is the smallest of theirs.
chips:
  "310": {family: "310", cores: [2, 0], mhz: [680], memory: [[51.2]], sources: [msprof, sheet]}
  310P1: {family: 310P, also: 310P, cores: [10, 8], mhz: [1060, 1080, 1150], l2_mib: 16, sources: [ini, captures]}
  310P3: {family: 310P, also: 310P, cores: [8, 7], mhz: [1060, 1080, 1150], l2_mib: 16, memory: [[204]], sources: [ini, captures, sheet]}
  310P5: {family: 310P, also: 310P, rare: true, cores: [8, 7], mhz: [800], l2_mib: 16, sources: [ini]}
  310P7: {family: 310P, also: 310P, rare: true, cores: [8, 7], mhz: [550], l2_mib: 16, sources: [ini]}
  310B1: {family: 310B, also: 310B 310B2 310B3, cores: [1, 1], mhz: [1224, 1250], l2_mib: 4, sources: [ini, captures]}
  310B4: {family: 310B, also: 310B, cores: [1, 1], mhz: [500], l2_mib: 4, sources: [ini]}
  910A: {family: 910A, also: "910", cores: [32, 0], mhz: [1000], l2_mib: 32, sources: [ini]}
  910ProA: {family: 910A, also: "910", rare: true, cores: [32, 0], mhz: [1100], l2_mib: 32, sources: [ini]}
  910PremiumA: {family: 910A, also: "910", rare: true, cores: [32, 0], mhz: [1220], l2_mib: 32, sources: [ini]}
  910B: {family: 910A, cores: [30, 0], mhz: [900], l2_mib: 32, sources: [ini]}
  910ProB: {family: 910A, cores: [30, 0], mhz: [1150], l2_mib: 32, sources: [ini]}
  910B1: {family: A2, also: A2, cores: [24, 48], mhz: [1850], l2_mib: 192, memory: [[1800, 8000], [1340, 7400]], sources: [ini, msopprof]}
  910B2: {family: A2, also: A2 910B2C, cores: [24, 48], mhz: [1800], l2_mib: 192, memory: [[1750, 7780], [1300, 7200]], sources: [ini, msopprof]}
  910B3: {family: A2, also: A2, cores: [20, 40], mhz: [1800], l2_mib: 192, memory: [[1750, 7780], [1300, 7200]], sources: [ini, msopprof]}
  910B4: {family: A2, also: A2, cores: [20, 40], mhz: [1650, 1500], l2_mib: 96, memory: [[800, 4000], [1250, 6300]], sources: [ini, msopprof]}
  910B4-1: {family: A2, also: A2, cores: [20, 40], mhz: [1650, 1500], l2_mib: 168, memory: [[800, 4000], [1250, 6300]], sources: [ini, msopprof]}
  A3-9391: {family: A2, also: A3 910C 910_93 910_9391 910_9392 A3-9392, cores: [24, 48], mhz: [1850], l2_mib: 192, memory: [[1800, 5200]], sources: [ini, samples]}
  A3-9382: {family: A2, also: A3 910C 910_93 910_9382 910_9381 A3-9381, cores: [24, 48], mhz: [1800], l2_mib: 192, memory: [[1800, 5200]], sources: [ini, samples]}
  A3-9372: {family: A2, also: A3 910C 910_93 910_9372, cores: [20, 40], mhz: [1800], l2_mib: 192, sources: [ini]}
  A3-9362: {family: A2, also: A3 910C 910_93 910_9362 910_9363 A3-9363, cores: [20, 40], mhz: [1500], l2_mib: 168, memory: [[1759]], sources: [ini, msmodeling]}
  950PR-957x: {family: "950", also: 950 950PR, cores: [28, 56], mhz: [1650], l2_mib: 96, memory: [[1600, 5200], [1539, 5200]], sources: [ini, samples, msmodeling]}
  950PR-958x: {family: "950", also: 950 950PR, cores: [32, 64], mhz: [1650], l2_mib: 112, memory: [[1600, 5200], [1539, 5200]], sources: [ini, samples, msmodeling]}
  950PR-959x: {family: "950", also: 950 950PR, cores: [36, 72], mhz: [1800], l2_mib: 128, memory: [[1600, 5200], [1539, 5200]], sources: [ini, samples, msmodeling]}
  950DT-957x: {family: "950", also: 950 950DT, cores: [28, 56], mhz: [1650], l2_mib: 112, sources: [ini]}
  950DT-958x: {family: "950", also: 950 950DT, cores: [32, 64], mhz: [1650], l2_mib: 112, sources: [ini]}
  950DT-959x: {family: "950", also: 950 950DT 950DT-95Ax, cores: [36, 72], mhz: [1800], l2_mib: 128, sources: [ini]}
  950PR-950z: {family: "950", also: 950 950PR, rare: true, cores: [4, 8], mhz: [1650], l2_mib: 16, sources: [ini]}
  950DT-950x: {family: "950", also: 950 950DT 950DT-950y, rare: true, cores: [8, 16], mhz: [1650], l2_mib: 32, sources: [ini]}
  350-354f: {family: "950", also: "350", rare: true, cores: [14, 28], mhz: [1650], l2_mib: 56, sources: [ini]}
  350-355e: {family: "950", also: "350", rare: true, cores: [16, 32], mhz: [1650], l2_mib: 64, sources: [ini]}
