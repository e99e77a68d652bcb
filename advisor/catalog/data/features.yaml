# What exists on only some chips. A step of a fix lists those that it names under `needs`, and a metric
# group is asked for only where it is listed. What is not here exists wherever its language does.
# A3 has the cores of A2, so it counts as having A2's compute operators even where a page leaves it out.
sources:
  runtime: the platform tables and the API reference of hicann/runtime
  msprof: the field reference of Ascend/msprof
  msopprof: the user guide of Ascend/msopprof
  devkit: the support tables of the Ascend C reference (asc-devkit)
  op-plugin: the support tables of the torch_npu reference (Ascend/op-plugin)
  pytorch: the source of Ascend/pytorch
  hccl: the AIV algorithms in the source of HCCL, and the serving guides of vllm-ascend
  triton: the guide and the compiler options of triton-ascend
  tilelang: the tested devices in the README of tile-ai/tilelang-ascend
  inferred: our own reasoning, which stands beside the entry

features:
  # Profilers, and metric groups by their `--aic-metrics` values.
  MemoryAccess: {chips: [A2, A3], source: runtime}
  L2Cache: {chips: [310B, A2, A3, "950"], source: runtime}
  # The 310B takes the option, and gives N/A for all of its fields.
  ResourceConflictRatio: {chips: ["310", 310P, 910A, A2, A3, "950"], source: msprof}
  PipelineExecuteUtilization: {chips: [310B], source: runtime}
  msprof op: {chips: [310P, A2, A3, "950"], source: msopprof}

  # Ascend C
  Matmul:
    chips: [310P, 310B, A2, A3, "950"]
    also: [SetFixSplit, SetTail, SetBias, SetQuantVector, EnableMultiCoreSplitK]
    source: devkit
  MulAddDst: {chips: [310P, 310B, A2, A3, "950"], also: [SoftmaxFlashV2, CreateVecIndex, Gather], source: devkit}
  Brcb: {chips: [310P, A2, A3, "950"], also: [Broadcast, ICachePreLoad, FasterGelu], source: devkit}
  SyncAll: {chips: [310P, 910A, A2, A3, "950"], source: devkit}
  DataCopyPad: {chips: [310B, A2, A3, "950"], also: [DataCopyExtParams], source: devkit}
  CrossCoreSetFlag:
    chips: [A2, A3, "950"]
    also: [GetSubBlockIdx, SetWorkspace, KERNEL_TYPE_MIX_AIC_1_2, KERNEL_TYPE_AIV_ONLY, ASCENDC_CUBE_ONLY]
    source: devkit
  GetMatmulApiTiling: {chips: [A2, A3, "950"], also: [enableKdimReorderLoad], source: devkit}
  CFG_MDL: {chips: [310P, A2, A3, "950"], source: devkit}
  # The reference names no chips for it. These have both FixPipe and a choice of Matmul templates.
  enUnitFlag: {chips: [A2, A3, "950"], source: inferred}
  SetL2CacheHint: {chips: [A2, A3, "950"], source: devkit}
  SetHF32: {chips: [A2, A3, "950"], also: [allow_hf32, matmul_allow_hf32], source: devkit}
  SIMT: {chips: ["950"], source: devkit}

  # Other kernel languages
  Triton: {chips: [A2, A3, "950"], source: triton}
  TileLang: {chips: [A2, A3], source: tilelang}
  tile_mix_vector_loop: {chips: [A2, A3], source: triton}

  # HCCL
  HCCL_OP_EXPANSION_MODE: {chips: [A2, A3], source: hccl}

  # torch_npu
  NPUGraph: {chips: [310P, A2, A3, "950"], source: runtime}
  allow_internal_format: {chips: [310P, 910A, A2, A3], source: pytorch}
  npu_format_cast: {chips: [310P, 910A, A2, A3, "950"], source: op-plugin}
  npu_rms_norm: {chips: [310P, 910A, A2, A3], also: [npu_rotary_mul], source: op-plugin}
  npu_add_rms_norm: {chips: [310P, A2, A3, "950"], source: op-plugin}
  npu_fast_gelu: {chips: [310P, 910A, A2, A3], source: op-plugin}
  npu_group_norm_silu: {chips: [310P, A2, A3], source: op-plugin}
  npu_swiglu: {chips: [A2, A3], source: op-plugin}
  npu_fusion_attention: {chips: [A2, A3, "950"], also: [npu_cross_entropy_loss], source: op-plugin}
  npu_prompt_flash_attention:
    chips: [310P, A2, A3]
    also: [npu_grouped_matmul, npu_quant_matmul, npu_weight_quant_batchmatmul]
    source: op-plugin
  scatter_update_: {chips: [910A, A2, A3], also: [NpuFusedAdamW, NpuFusedSGD], source: op-plugin}
  npu_mm_all_reduce_base: {chips: [A2], source: op-plugin}
  npu_all_gather_base_mm: {chips: [A2, A3], also: [npu_mm_reduce_scatter_base], source: op-plugin}
