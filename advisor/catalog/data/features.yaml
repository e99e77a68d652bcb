# What exists on only some chips. A step of a fix lists those that it names under `needs`.
sources:
  runtime: the platform tables and the API reference of hicann/runtime
  msprof: the field reference of Ascend/msprof
  msopprof: the user guide of Ascend/msopprof

features:
  # Metric groups, by their `--aic-metrics` values.
  MemoryAccess: {chips: [A2, A3], source: runtime}
  L2Cache: {chips: [310B, A2, A3, "950"], source: runtime}
  # The 310B takes the option, and gives N/A for all of its fields.
  ResourceConflictRatio: {chips: ["310", 310P, 910A, A2, A3, "950"], source: msprof}
  msprof op: {chips: [310P, A2, A3, "950"], source: msopprof}
