# Operator traits: all that advisor concludes from a kernel's name, besides its cost and family (../costs.yaml).
# A cost file can give an operator a trait or take one away. A kernel has a trait if any of these holds:
#   families   its family is one of these
#   operators  its operator matches one of these globs
#   unlisted   its operator has no family, and matches one of these globs
#   among_peers  its operator matches one of these globs, and the capture shows another device
#   names      its name matches one of these globs
#   capitalised  its operator starts with a capital letter
# Case does not matter, so a short word needs a boundary: `*mla*` would match RmsNormLayer.
- group: roofline
  scopes: [kernel]
  derived: true
  metrics:
    waits_for_peers:
      unit: flag
      group: timing
      trait:
        # The operators of CANN's MC2 library, of HCCL, LCCL and SHMEM, and of the vLLM and SGLang plug-ins.
        operators: >-
          MatmulAllReduce* InplaceMatmulAllReduce* GroupedMatMulAllReduce* *QuantMatmulAllReduce* QuantAllReduce*
          MatmulReduceScatter* BatchMatMulReduceScatter* QuantReduceScatter* AllGatherMatmul* AlltoAllAllGatherBatchMatMul*
          AlltoAllMatmul* MatmulAlltoAll* AlltoAllv*GroupedMatMul* *GroupedMatMulAlltoAllv* *MoeDistribute* DistributeBarrier*
          MoeEpDispatch* MoeEpCombine* MegaMoe* AttentionToFFN* FFNToAttention* NotifyDispatch* DispatchFFNCombine*
          DispatchGmmCombine* *MoeDispatchNormal* *MoeCombineNormal* FusedDeepMoe* Hccl* Lccl* Lcal* hcom_* AivKernel*
          aclshmem* PYPTO_*
        # A name alone does not excuse a user's kernel. SmallGather, small_reduce and HashMemory are no collectives.
        among_peers: >-
          allreduce* *[!m]allreduce* *[!s]mallreduce* all_reduce* *_all_reduce* allgather* *[!m]allgather* *[!s]mallgather*
          all_gather* *_all_gather* *reducescatter* *reduce_scatter* *alltoall* *all_to_all* *all2all* *moe_distribute*
          *notify_dispatch* *fused_deep_moe* *hccl* *lccl* shmem* *[!au]shmem*
      en: It polls for other devices or for a scheduler, so scalar and idle time is waiting.
      zh: 该算子会轮询等待其他 Device 或调度器，其 Scalar 耗时和空闲时间属于等待。
    random_access:
      unit: flag
      trait:
        families: [gather, scatter]
        unlisted: >-
          *gather* *scatter* *index* *embedding* *cache* *paged* *sparse* *spmm* *spmv*
          *permute* *Routing* *GridSample* *atomic*
      en: Its addresses depend on the data, so it cannot stream at the memory peak.
      zh: 其访存地址取决于数据，无法达到连续访存的峰值带宽。
    attention_like:
      unit: flag
      trait:
        families: [attention]
        unlisted: "*attention* *attn* *flash* mla* *_mla* *mla *mla_* *mlakernel* *gqa* FAInfer*"
      en: It is attention. Even tuned attention keeps the Cube unit under half busy.
      zh: 属于 Attention；即使经过调优，其 Cube 占比也不足一半。
    multi_pass:
      unit: flag
      trait:
        families: [sort, scan, random, dynamic-shape]
        operators: MlaProlog* mla_preprocess*
        unlisted: >-
          *sort* *topk* *scan* *cumsum* *rnn* *lstm* *recurrent* *cholesky* *solve* *NonMaxSuppression*
          gru* *_gru* *gru *gru_* *gruv[0-9]* *grucell* *grucustom* nms* *_nms* *nms *nms_* *nmsv[0-9]* *nmscustom*
          ctc* *_ctc* *ctcloss* fft* *_fft* *rfft* ifft* *fft *fft[0-9_]* *fftcustom* stft*
      en: It works in steps that depend on each other, as sorts, scans, recurrences and solvers do.
      zh: 其计算分为相互依赖的多个步骤，如排序、扫描、循环网络和求解器。
    library_call:
      unit: flag
      trait: {names: aclnn*}
      en: It is a call into the operator library, whose caller cannot change its code.
      zh: 该算子来自内置算子库，调用者无法修改其实现。

- group: roofline
  scopes: [kernel]
  derived: true
  internal: true
  metrics:
    waits_for_scheduler:
      unit: flag
      trait: {operators: PYPTO_*}
      en: What it polls for is a scheduler on its own device, so its waiting is its own cost.
      zh: 该算子轮询的是本 Device 上的调度器，等待时间属于其自身开销。
    multiplies_matrices:
      unit: flag
      trait:
        families: [matmul, attention]
        unlisted: "*matmul* *gemm* *attention* *attn*"
      en: It computes a matrix product, which belongs on the Cube unit.
      zh: 该算子计算矩阵乘，应当使用 Cube 单元。
    inner_axis_matters:
      unit: flag
      trait:
        families: [reduction, norm, gather]
        operators: Transpose* BroadcastTo* Tile*
      en: It works row by row, so a short innermost axis slows it. Element-wise operators flatten their tensors instead.
      zh: 该算子逐行处理，最内轴过短会使其变慢；逐元素算子则会把张量展平。
    simple_arithmetic:
      unit: flag
      trait: {operators: Add Sub Mul Muls Adds Neg Abs Relu Maximum Minimum}
      en: It does one vector instruction for each element, so its floor's count of operations is no estimate.
      zh: 每个元素只需一条向量指令，因此理论下限中的运算量不是估计值。
    updates_weights:
      unit: flag
      trait: {operators: Addcdiv Addcmul Lerp Sqrt Axpy AssignAdd AssignSub}
      en: It is usually a part of an optimiser, which needs fp32.
      zh: 该算子通常属于优化器，需要使用 fp32。
    belongs_on_ai_cpu:
      unit: flag
      trait: {operators: "*GetNext* *queue* *metadata* InitData* Print* Assert*"}
      en: It serves a data queue or works on metadata, so the AI CPU is its right place.
      zh: 该算子用于数据队列或处理元数据，本就应在 AI CPU 上运行。
    variable_work:
      unit: flag
      trait:
        operators: >-
          *increflashattention* *inferattention* *paged*attention* *multi*latentattention* mlakernel* *sparse*attention*
          *varlen* *decode*att* *kv*cache* *grouped*matmul* *grouped*gemm* *moe* *expert* nonzero* unique* maskedselect*
          maskedscatter*
      en: Its work depends on the values of its inputs, so launches with the same shapes can differ from a baseline's.
      zh: 其工作量取决于输入的取值，因此相同 Shape 的各次执行与基线相比可能不同。
