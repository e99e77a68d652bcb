# Operators that follow each other on a stream where a model spells out what one fused operator does.
# In `steps`, | parts alternatives and ? marks a step that may be absent.
between: [Cast]
patterns:
  - name: RMSNorm
    fused: torch_npu.npu_rms_norm
    steps: Pows|Pow|Square|Mul ReduceMean|ReduceMeanD Add|Adds Rsqrt|Sqrt Mul|RealDiv Mul?
  - name: LayerNorm
    fused: torch.nn.functional.layer_norm
    steps: ReduceMean|ReduceMeanD Sub Pows|Pow|Square|Mul ReduceMean|ReduceMeanD Add|Adds Rsqrt|Sqrt Mul|RealDiv Mul? Add?
  - name: RoPE
    fused: torch_npu.npu_rotary_mul
    steps: Mul? Slice|StridedSlice? Slice|StridedSlice? Neg Slice|StridedSlice? ConcatD|Concat Mul Mul? Add
  - name: SwiGLU
    fused: torch_npu.npu_swiglu
    steps: Slice|StridedSlice|SplitV|SplitVD? Swish|Silu Slice|StridedSlice? Mul
  - name: attention
    fused: torch_npu.npu_fusion_attention
    steps: BatchMatMul|BatchMatMulV2|BatchMatMulV3 Mul|Muls|RealDiv? Add|MaskedFill|SelectV2? SoftmaxV2|Softmax DropOutDoMask? Transpose? BatchMatMul|BatchMatMulV2|BatchMatMulV3
  - name: Adam
    fused: torch_npu.optim.NpuFusedAdamW
    steps: Mul|Muls? Lerp|Axpy|Add Mul|Muls Addcmul Sqrt RealDiv|Mul|Muls? Add|Adds Addcdiv
  - name: GELU
    fused: torch.nn.functional.gelu
    steps: Muls|Mul? Pows|Pow|Mul Muls|Mul Add Muls|Mul Tanh Adds|Add Mul|Muls Mul|Muls?
  - name: GELU
    fused: torch.nn.functional.gelu
    steps: Muls|Mul? RealDiv|Muls|Mul Erf Adds|Add Mul|Muls Mul|Muls?
  - name: GroupNorm and SiLU
    fused: torch_npu.npu_group_norm_silu
    steps: GroupNorm|GroupNormV2 Swish|Silu

# The fused twin of each optimizer, by the name of its class.
optimizers:
  SGD: torch_npu.optim.NpuFusedSGD
  Adam: torch_npu.optim.NpuFusedAdam
  AdamW: torch_npu.optim.NpuFusedAdamW
  Adadelta: torch_npu.optim.NpuFusedAdadelta
  RMSprop: torch_npu.optim.NpuFusedRMSprop
  RMSpropTF: torch_npu.optim.NpuFusedRMSpropTF
  AdamP: torch_npu.optim.NpuFusedAdamP
  BertAdam: torch_npu.optim.NpuFusedBertAdam
  Lamb: torch_npu.optim.NpuFusedLamb
