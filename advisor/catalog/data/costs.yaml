# The work that an operator's shapes imply. docs/cost-model.md describes the format.
#
# `bytes` is compulsory traffic and `flops` useful work. Where they depend on data that a profile lacks, they are
# the most that a call can need, and `least_bytes` and `least_flops` the least, given one live row.
# Case does not matter. A name also stands for its later versions (MatMulV3) and its static form (ConcatD),
# unless those are listed themselves. The order of inputs is that of the operators' definitions in hicann/ops-nn,
# ops-math and ops-transformer, and in vllm-project/vllm-ascend.
version: 1
costs:
  # Transpose flags are not exported, so M and N come from the output and K is the other axis.
  - &matmul
    operators: MatMul MatMulCommon BatchMatMul BatchMatMulNd FusedMatMul Gemm Addmm
    family: matmul
    let:
      # Quantised operands can be int4, packed eight to an int32.
      a_cols: in0_cols * (8 if in0_dtype == 'INT32' and out0_dtype != 'INT32' else 1)
      b_cols: in1_cols * (8 if in1_dtype == 'INT32' and out0_dtype != 'INT32' else 1)
      slack: 64 if in0_tiled or in1_tiled or out0_tiled else 1
      a_k: a_cols if abs(in0_rows - out0_rows) <= abs(a_cols - out0_rows) else in0_rows
      b_k: in1_rows if abs(b_cols - out0_cols) <= abs(in1_rows - out0_cols) else b_cols
      matmul_m: out0_rows * (out0_batch if in1_batch == 1 else 1)
      matmul_n: out0_cols
      matmul_k: min(a_k, b_k)
    requires: >-
      abs(a_k - b_k) < slack and abs(in0_rows + a_cols - a_k - out0_rows) < slack
      and abs(in1_rows + b_cols - b_k - out0_cols) < slack
      and max(in0_batch, in1_batch) <= out0_batch <= in0_batch * in1_batch
    flops: 2 * out0_elements * matmul_k
    dtype: in0_dtype
    data: in1
  - <<: *matmul
    operators: QuantBatchMatmul QuantMatmul FusedQuantMatMul QuantBatchMatmulInplaceAdd DualLevelQuantBatchMatmul
    dtype: "'INT4' if in0_dtype == 'INT32' else in0_dtype"
  # Weight-only quantisation computes in the activations' type. At the slow end the vector cores
  # hand the widened weights to the cube cores through global memory.
  - <<: *matmul
    operators: WeightQuantBatchMatmul
    quality: bounded
    bytes: input_bytes + output_bytes + in1_batch * matmul_k * matmul_n * in0_width
    least_bytes: input_bytes + output_bytes
  # The axes of the first operand and of the result come in any order, but the three sizes give M, N and K.
  - operators: TransposeBatchMatMul TransposeQuantBatchMatMul
    family: matmul
    let:
      matmul_m: sqrt(in0_elements * out0_elements / in1_elements / in1_batch)
      matmul_n: out0_elements / in1_batch / matmul_m
      matmul_k: in0_elements / in1_batch / matmul_m
    requires: in0_rank == 3
    flops: 2 * out0_elements * matmul_k
    dtype: in0_dtype
    data: in1
  # The group list is data: experts can be empty and rows can be padding. At most, each row wakes another expert,
  # and quantised weights are widened through memory. The weight gradient has the experts in its output instead.
  - &grouped
    operators: GroupedMatmul MoeGroupedMatmul GroupedMatmulAdd
    family: matmul
    quality: bounded
    let:
      matmul_m: out0_rows
      matmul_n: out0_cols
      matmul_k: in0_elements / out0_rows
      woken: min(in0_rows, in1_batch)
      widened: 0 if in0_dtype == in1_dtype else woken * matmul_k * matmul_n * in0_width
    requires: in0_rank == 2 and outputs == 1 and out0_rows in [in0_rows, in0_cols]
    bytes: input_bytes + output_bytes - in1_bytes * (1 - woken / in1_batch) + widened
    flops: 2 * in0_elements * out0_cols
    least_bytes: in1_bytes / (in1_batch if out0_batch == 1 else in1_rows)
    least_flops: flops / in0_rows
    dtype: in0_dtype
    data: in1
  # The int32 products pass through memory to the vector cores. SwiGLU halves their columns.
  - &grouped_swiglu
    <<: *grouped
    operators: GroupedMatmulSwigluQuant GroupedMatmulSwigluQuantWeightNzTensorList
    let: {matmul_m: in0_rows, matmul_n: 2 * out0_cols, matmul_k: in0_cols}
    requires: in0_rank == 2 and out0_rows == in0_rows
    bytes: input_bytes + output_bytes - in1_bytes * (1 - min(in0_rows / in1_batch, 1)) + 4 * matmul_m * matmul_n
    flops: 2 * in0_elements * matmul_n
  - <<: *grouped_swiglu
    operators: GroupedMatmulSwigluQuantV2
    bytes: input_bytes + output_bytes - in3_bytes * (1 - min(in0_rows / in3_batch, 1)) + 4 * matmul_m * matmul_n
    least_bytes: in3_bytes / in3_batch
    data: in3
  - <<: *grouped_swiglu
    operators: GroupedMatmulFinalizeRouting
    let: {matmul_m: in0_rows, matmul_n: out0_cols, matmul_k: in0_cols}
    requires: in0_rank == 2 and out0_rank == 2
  - <<: *grouped
    operators: FFN
    let:
      tokens: in0_elements / in0_last
    requires: in1_batch == in2_batch
    bytes: input_bytes + output_bytes - (in1_bytes + in2_bytes) * (1 - min(tokens / in1_batch, 1))
    flops: 2 * tokens * (in1_elements + in2_elements) / in1_batch
    least_bytes: (in1_bytes + in2_bytes) / in1_batch
    least_flops: flops / tokens
  # Four projections of each token. The two caches are listed whole, as inputs and as outputs.
  - operators: MlaProlog
    family: matmul
    quality: bounded
    let:
      tokens: in0_elements / in0_last
      weight_bytes: in1_bytes + in2_bytes + in3_bytes + in4_bytes
    bytes: weight_bytes + in0_bytes + out0_bytes + out1_bytes + tokens * in4_elements / in0_last * out1_width
    flops: 2 * tokens * (in1_elements + in2_elements + in3_elements + in4_elements)
    least_bytes: weight_bytes
    least_flops: flops / 2
    dtype: in0_dtype
    data: in2

  # Each output takes one filter's worth of products. Internal formats hold padding, borders and Winograd's
  # method need fewer products, and a strided 1 x 1 filter skips input.
  - &convolution
    operators: Conv2D Conv3D QuantConv2D QuantConv3D ExtendConv2D FusionOp_Conv2D_*
    family: convolution
    quality: bounded
    let:
      lanes: 32 if in0_width == 1 else 16
      # An RGB stem cannot be widened, and a depthwise filter has no channels to fill.
      narrow: in0_channels <= 4 or (not in1_tiled and in1_dim1 == 1)
      filled_in: 1 if in0_tiled or narrow else in0_channels / (lanes * ceil(in0_channels / lanes))
      filled_out: 1 if out0_tiled or narrow else out0_channels / (lanes * ceil(out0_channels / lanes))
      shape_fill: min(filled_in, filled_out)
    flops: 2 * out0_elements * in1_elements / out0_channels
    least_bytes: out0_bytes
    least_flops: flops / 4
    dtype: in0_dtype
    data: in0
  # Each input takes one filter's worth. The dynamic forms take the size of the result first.
  - <<: *convolution
    operators: Conv2DTranspose Conv3DTranspose ExtendConvTranspose Deconvolution
    let: {}
    flops: 2 * in1_elements * (in2_elements / in1_channels if in0_rank == 1 else in0_elements / in0_channels)
    dtype: in1_dtype
    data: out0
  # Frameworks put the filter on either side of the gradient. Its format tells, or else that the gradient has
  # the result's batch, or else that the filter is the smaller in space.
  - <<: *convolution
    operators: Conv2DBackpropInput Conv3DBackpropInput FusionOp_Conv2DBackpropInput_*
    let:
      sized: in0_rank == 1
      other_elements: in2_elements if sized else in0_elements
      other_batch: in2_dim0 if sized else in0_dim0
      other_channels: in2_channels if sized else in0_channels
      in1_is_gradient: >-
        false if matches(in1_format, 'FRACTAL_Z*') else
        true if matches(in2_format if sized else in0_format, 'FRACTAL_Z*') else
        in1_dim0 == out0_dim0 if in1_dim0 != other_batch else
        in1_elements / in1_channels > other_elements / other_channels
    flops: 2 * in1_elements * other_elements / (in1_channels if in1_is_gradient else other_channels)
    dtype: in1_dtype
    data: out0
  # The data and the gradient also come in either order. The gradient is the one with fewer positions.
  - <<: *convolution
    operators: Conv2DBackpropFilter Conv3DBackpropFilter
    let:
      positions: min(in0_elements / in0_channels, in2_elements / in2_channels if in1_rank == 1 else in1_elements / in1_channels)
    flops: 2 * out0_elements * positions
  # Depthwise filters are mostly padding, so only their bytes count.
  - operators: DepthwiseConv2D DepthwiseConv2DBackpropInput DepthwiseConv2DBackpropFilter
    family: convolution
    quality: bounded
    least_bytes: out0_bytes
    unit: vector
  # A short filter along the tokens, then SiLU. At most, each token has its own state in the pool.
  - operators: CausalConv1d
    family: convolution
    quality: bounded
    bytes: in0_bytes + in1_bytes + out0_bytes + 2 * in3_bytes * min(in0_elements / in0_last / in3_dim0, 1)
    flops: in0_elements * (2 * in1_elements / in0_last + 4)
    least_bytes: in1_bytes
    least_flops: 0
    unit: vector
    dtype: FLOAT
    data: in0

  # Neither the layout, the sparse mode nor the live lengths are exported. At most, nothing is masked, and the
  # longer of the two axes that can be the key's length is it. At least, the result is written.
  # Scores and masks are never counted.
  - &attention
    operators: FlashAttentionScore PromptFlashAttention
    family: attention
    quality: bounded
    let:
      length: max(in1_dim1, in1_dim2 if in1_rank == 4 else in1_dim0)
      result_elements: in0_elements * in2_elements / in1_elements
      heads: out0_dim1 if out0_rank == 4 and out0_last == 8 else (in5_dim1 if coalesce(in5_rank == 4 and in5_last == 8, false) else 1)
      head: in0_last if in0_rank == 4 else in0_last / heads
      shape_fill: min(head / (128 * ceil(head / 128)), length / (128 * ceil(length / 128)))
    requires: in0_rank == in1_rank and in0_rank in [3, 4]
    bytes: in0_bytes + in1_bytes + in2_bytes + output_bytes
    flops: 2 * length * (in0_elements + result_elements)
    least_bytes: out0_bytes
    least_flops: 0
    dtype: in0_dtype
    data: in0
  # Five products for the forward pass's two.
  - <<: *attention
    operators: FlashAttentionScoreGrad
    bytes: in0_bytes + in1_bytes + in2_bytes + 2 * in3_bytes + output_bytes
    flops: 5 * length * (in0_elements + result_elements)
  # With a block table, the key and the value are the whole cache pool, and at most the table's pages are read.
  # A page is [tokens, hidden], [heads, tokens, head] or [heads, head / 16, tokens, 16].
  - &paged
    <<: *attention
    operators: FusedInferAttentionScore
    let:
      page: in1_dim1 if in1_rank == 3 else max(in1_dim1, in1_dim2) if in1_rank == 4 else in1_dim3
      unpaged: max(in1_dim1, in1_dim2 if in1_rank == 4 else in1_dim0)
      length: min(in14_last, in1_dim0) * page if surely(in14_rank == 2) else unpaged
      read: min(in14_elements / in1_dim0, 1) if surely(in14_rank == 2) else 1
    requires: in0_rank >= 3 and in1_rank >= 3
    bytes: in0_bytes + read * (in1_bytes + in2_bytes) + output_bytes
    flops: 2 * length * (in0_elements + out0_elements)
  - <<: *paged
    operators: IncreFlashAttention
    let:
      page: in1_dim1 if in1_rank == 3 else max(in1_dim1, in1_dim2) if in1_rank == 4 else in1_dim3
      length: min(in13_last, in1_dim0) * page if surely(in13_rank == 2) else page
      read: min(in13_elements / in1_dim0, 1) if surely(in13_rank == 2) else 1
  # Each query gathers the keys and values that its indices name.
  - <<: *attention
    operators: SparseFlashAttention KvQuantSparseFlashAttention
    let: {}
    requires: in3_rank >= 3
    bytes: in0_bytes + in3_bytes + in3_elements * (in1_last * in1_width + in2_last * in2_width) + output_bytes
    flops: 2 * in3_last * (in0_elements + out0_elements)
  # The place of the block table varies among these, so at most every query meets every key.
  - <<: *attention
    operators: >-
      PagedAttention PagedAttentionOperation Paged*Attention*NdKernel PagedAttention*Nz*Kernel paged_attention_decoder_mask*
      UnpadFlashAttention*Kernel SelfAttentionOperation MultiLatentAttention MultiLatentAttentionOperation MLAKernel
      RingMLA RingMLA*Kernel SparseAttnSharedkv KvQuantSparseAttnSharedkv SparseAttentionScore NsaCompressAttention*
      NsaSelectedAttention* LightningIndexer LightningIndexerQuant LightningIndexerVllm *QuantLightningIndexer
    let:
      length: >-
        max(in1_dim0 * (in1_dim1 if in1_rank >= 4 else 1), coalesce(in2_dim0 * (in2_dim1 if in2_rank >= 4 else 1), 0))
    requires: in0_rank >= 2
    bytes: input_bytes + output_bytes
    flops: 4 * length * in0_elements
  # Linear attention in chunks. The state meets each chunk twice.
  - &chunked
    <<: *attention
    operators: ChunkGatedDeltaRuleFwdH
    let: {}
    requires: in0_rank == 4 and in2_rank == 4
    bytes: input_bytes + output_bytes
    flops: 4 * in2_elements * in0_last
    least_bytes: in2_bytes
  # The query meets the chunk's state, then its keys and values.
  - <<: *chunked
    operators: ChunkFwdO
    let:
      chunk: in2_elements * in0_last / in3_elements
    flops: 2 * in2_elements * (in0_last + chunk * (1 + in0_last / in2_last))
  # At most, each token reads one state of the pool and writes one: a decay, two products and an update.
  - operators: RecurrentGatedDeltaRule
    family: scan
    quality: bounded
    let:
      state_elements: in2_elements * in0_last
    bytes: in0_bytes + in1_bytes + in2_bytes + out0_bytes + 2 * state_elements * in4_width
    flops: 7 * state_elements
    least_bytes: in4_bytes / in4_dim0
    least_flops: 0
    dtype: FLOAT
    data: in2

  - &elementwise
    operators: >-
      Abs Add AddN Adds Addcdiv Addcmul AssignAdd AssignSub Axpy BiasAdd BitwiseAnd BitwiseOr BitwiseXor Ceil
      ClipByValue Clamp DropOutDoMask Equal Floor FusedMulAdd Greater GreaterEqual HardSigmoid HardSwish
      HardtanhGrad Invert IsFinite IsInf IsNan LeakyRelu LeakyReluGrad Lerp Less LessEqual LogicalAnd LogicalNot LogicalOr
      MaskedFill Maximum Minimum MseLossGrad Mul Muls NanToNum Neg NotEqual PRelu Relu Relu6 Relu6Grad ReluGrad Round
      Select Sign Square SquaredDifference Sub Threshold ThresholdGrad Trunc BNInfer BNInference
      AscendQuant AscendAntiQuant AscendDequant Quantize Dequantize DequantBias AntiMxQuant AccumulateN FusedMulAddN
      FusedMulAddAdd HardShrink IsClose IsNegInf IsPosInf MaskedScale Modulate MulNoNan RightShift Rint Signbit SquaredRelu
    family: elementwise
    requires: out0_elements >= data_elements
    flops: out0_elements
  # exp, ln, sqrt and division run at a quarter of the fp16 rate, and most of these take a few steps.
  - <<: *elementwise
    operators: >-
      Div DivNoNan Divs RealDiv Reciprocal Exp Expm1 Log Log1p Sqrt Rsqrt SqrtGrad RsqrtGrad LpNormUpdate
      Sigmoid SigmoidGrad Tanh TanhGrad Silu SiluGrad Swish SwishGrad Elu EluGrad Softplus Gelu FastGelu FastGeluGrad
      Celu Selu Softsign LogSigmoid GeluQuant Inv
      RotaryMul RotaryMulGrad RotaryPositionEmbedding RotaryPositionEmbeddingGrad InterleaveRope
    flops: 4 * out0_elements
    dtype: FLOAT
  # Series and emulated integer arithmetic: the slow end is our estimate.
  - <<: *elementwise
    operators: >-
      Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Asinh Acosh Atanh Erf Erfc Erfinv Lgamma Digamma Mish MishGrad Pow Pows Power
      FloorDiv FloorMod Mod TruncateDiv TruncateMod
    quality: bounded
    flops: 32 * out0_elements
    least_flops: out0_elements
    dtype: FLOAT
  # These list a tensor that they do not read: the forward result, and the destination.
  - {<<: *elementwise, operators: GeluGrad, bytes: in0_bytes + in1_bytes + out0_bytes, flops: 4 * out0_elements, dtype: FLOAT}
  - {<<: *elementwise, operators: Assign, bytes: 2 * in1_bytes}
  - &gated
    operators: >-
      SwiGlu SwiGluGrad GeGlu GeGluGrad GLU GeluMul FatreluMul DynamicMxQuant DynamicBlockQuant DynamicBlockMxQuant
      ApplyRotaryPosEmb AtbRopeKernel RopeOperation
    family: elementwise
    flops: 4 * data_elements
    dtype: FLOAT
  # A group index can end before the last row.
  - <<: *gated
    operators: >-
      DequantSwigluQuant SwiGluQuant SwigluMxQuant SwigluGroup SwigluGroupQuant ClippedSwiglu DynamicQuant GroupQuant
      GroupedDynamicMxQuant GroupedDynamicBlockQuant
    least_bytes: in0_last * in0_width
    least_flops: 0
  # Only as many columns turn as the cosines have.
  - <<: *gated
    operators: InplacePartialRotaryMul
    let:
      turned: in0_elements * min(in1_last / in0_last, 1)
    bytes: 2 * turned * in0_width + in1_bytes + in2_bytes
    flops: 4 * turned
  # The table of sines and cosines is listed whole, and each position reads one row.
  - <<: *gated
    operators: RopeWithSinCosCache
    bytes: in0_bytes + 2 * (in1_bytes + in2_bytes) + min(in3_bytes, in0_elements * in3_last * in3_width)
    flops: 4 * (in1_elements + in2_elements)
    least_bytes: 2 * (in1_bytes + in2_bytes)
    data: in1
  - <<: *elementwise
    operators: Cast
    family: cast
  - operators: >-
      Foreach*List Foreach*Scalar ForeachAbs ForeachCopy ForeachExp ForeachNeg ForeachReciprocal ForeachSqrt
    family: optimizer
    flops: output_elements

  # Axis tensors are negligible, and the shape of a scalar result is left empty.
  - operators: >-
      ReduceSum ReduceMean ReduceMax ReduceMin ReduceProd ReduceAll ReduceAny ReduceStd ReduceStdWithMean ReduceLogSumExp
      ArgMax ArgMin ArgMaxWithValue ArgMinWithValue LpNorm LpNormReduce SquareSum BiasAddGrad MseLoss L2Loss
      BNTrainingReduce BNTrainingUpdateGrad ForeachNorm ReduceVar ReduceNansum NonFiniteCheck IndexCheck
    family: reduction
    bytes: input_bytes + coalesce(output_bytes, 0)
    flops: input_elements
    data: in0
  # The window is not exported. We take 3 x 3, unless the shapes need more.
  - operators: >-
      MaxPool MaxPool3D MaxPoolWithArgmax MaxPool3DWithArgmax MaxPoolGrad MaxPoolGradWithArgmax MaxPool3DGradWithArgmax
      AvgPool AvgPool3D AvgPoolGrad AvgPoolV2Grad AvgPool3DGrad Pooling AdaptiveAvgPool2d AdaptiveAvgPool3d
      AdaptiveAvgPool2dGrad AdaptiveAvgPool3dGrad AdaptiveMaxPool2d AdaptiveMaxPool3d
    family: pooling
    quality: bounded
    flops: max(in0_elements, 9 * out0_elements)
    least_bytes: out0_bytes
    least_flops: out0_elements
    data: in0

  # A row that does not fit half of a 192 KiB buffer in fp32 is read up to three times. Further
  # outputs can be listed and yet switched off.
  - operators: >-
      Softmax SoftmaxGrad LogSoftmax LogSoftmaxGrad ScaledMaskedSoftmax ScaledMaskedSoftmaxGrad LayerNorm LayerNormGrad
      LayerNormXBackprop LayerNormBetaGammaBackprop AddLayerNorm AddLayerNormGrad RmsNorm RmsNormGrad GemmaRmsNorm
      AddRmsNorm AddRmsNormCast AddRmsNormQuant AddRmsNormDynamicQuant InplaceAddRmsNorm DeepNorm
      AddRmsNormBias AddRmsNormDynamicMxQuant MultiAddRmsNormDynamicQuant RmsNormQuant RmsNormDynamicQuant
      RmsNormDynamicMxQuant AddLayerNormQuant InplaceAddLayerNorm LayerNormQuant QuantizeAddLayerNorm AdaLayerNorm
      AdaLayerNormQuant SoftmaxGradExt ConfusionSoftmaxGrad MaskedSoftmaxWithRelPosBias
    family: norm
    let:
      passes: 1 if in0_last <= 24576 else 3
    quality: "'exact' if passes == 1 else 'bounded'"
    bytes: input_bytes + output_bytes + (passes - 1) * in0_bytes
    flops: 6 * in0_elements
    least_bytes: in0_bytes + out0_bytes
    dtype: FLOAT
    data: in0
  # The statistics can take a pass of their own.
  - operators: >-
      BatchNorm BatchNormGrad BNTrainingUpdate BNTrainingReduceGrad GroupNorm GroupNormGrad GroupNormSilu GroupNormSwish InstanceNorm
      SoftmaxCrossEntropyWithLogits CrossEntropyLoss CrossEntropyLossGrad
    family: norm
    quality: bounded
    bytes: input_bytes + output_bytes + data_elements * in0_width
    flops: 6 * data_elements
    least_bytes: in0_bytes + out0_bytes
    dtype: FLOAT

  - {operators: TransData, family: transdata}
  - operators: >-
      Transpose ConfusionTranspose TensorMove Identity Concat Pack Unpack Split SplitV Pad MirrorPad Tile BroadcastTo
      Expand Reverse Roll RepeatInterleave DepthToSpace SpaceToDepth StridedSliceGrad ChunkCat CircularPad TileWithAxis
    family: copy
  # Half of the input need not be read.
  - {operators: Tril Triu Trilu, family: copy, quality: bounded, least_bytes: out0_bytes}
  # The input overstates what is read, but a run shorter than a memory line can cost the whole line.
  - operators: Slice StridedSlice SliceLastDim SliceWithAxes
    family: copy
    let:
      run_bytes: out0_bytes if out0_last == in0_last else out0_last * out0_width
      waste: max(coalesce(line_bytes, 32) / run_bytes, 1)
    quality: "'exact' if waste == 1 else 'bounded'"
    bytes: min(in0_bytes, waste * out0_bytes) + out0_bytes
    least_bytes: 2 * out0_bytes
    data: out0
  - {operators: AsStrided, family: copy, bytes: "min(in0_bytes, out0_bytes) + out0_bytes", least_bytes: out0_bytes, data: out0}
  # The destination is listed whole, as input and as output.
  - {operators: ViewCopy, family: copy, bytes: "2 * min(in4_bytes, in0_bytes)", least_bytes: 0, data: in4}

  # The table overstates what is read, but each index can cost a whole memory line. At least, all name one row.
  - operators: Gather GatherNd GatherElements Embedding Index IndexSelect
    family: gather
    let:
      lines_bytes: min(input_elements - in0_elements, out0_elements) * coalesce(line_bytes, 32)
    quality: "'exact' if lines_bytes <= 2 * out0_bytes else 'bounded'"
    bytes: min(in0_bytes, max(out0_bytes, lines_bytes)) + out0_bytes + input_bytes - in0_bytes
    least_bytes: out0_bytes
    data: out0
  # Tokens of other ranks' experts, and those over an expert's capacity, are left out.
  - operators: >-
      MoeInitRouting* MoeFinalizeRouting MoeTokenPermute* MoeTokenUnpermute* MoeReRouting MoeComputeExpertTokens
    family: gather
    quality: bounded
    least_bytes: in0_last * in0_width
    data: in0
  - operators: GatherPaKvCache PagedCacheLoad PagedCacheLoad*Kernel
    family: gather
    quality: bounded
    bytes: 2 * output_bytes
    least_bytes: out0_bytes / out0_dim0
    data: out0
  - {operators: NLLLoss EmbeddingBag, family: gather, quality: unknown, data: in0}
  # The destination is barely touched. At most, the updates accumulate (read twice, written once), and each index
  # costs a memory line. At least, the indices are read.
  - &scatter
    operators: >-
      Scatter ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterDiv ScatterMax ScatterMin ScatterElementsV2
      ScatterNdUpdate ScatterNdAdd ScatterNdSub ScatterNdMax ScatterNdMin InplaceIndexAdd InplaceScatterAdd QuantUpdateScatter
    family: scatter
    quality: bounded
    bytes: max(3 * (input_bytes - in0_bytes), min(in0_bytes, in1_elements * coalesce(line_bytes, 32)))
    least_bytes: in1_bytes
    data: in0
  # These have the updates before the indices. One value can be spread over any number of places.
  - &by_updates
    <<: *scatter
    operators: ScatterAddWithSorted InplaceIndexAddWithSorted IndexPutWithSort
    bytes: 3 * (input_bytes - in0_bytes)
    least_bytes: in2_bytes
  - {<<: *by_updates, operators: IndexPut, requires: in1_elements > 1}
  # These write the whole result. The second input is the mask or the indices.
  - <<: *scatter
    operators: MaskedScatter ScatterElements ScatterNd TensorScatterUpdate ScatterNonAliasingAdd IndexFill
    bytes: input_bytes + output_bytes
  - {<<: *scatter, operators: EmbeddingDenseGradV2, bytes: 2 * in0_bytes + input_bytes}
  - {<<: *scatter, operators: EmbeddingDenseGrad UnsortedSegmentSum, bytes: 2 * in0_bytes + input_bytes + output_bytes}
  - {<<: *scatter, operators: NLLLossGrad OneHot, bytes: output_bytes, least_bytes: output_bytes, data: out0}
  # A KV cache takes each new token once. A slot of -1 is padding, so at least the slots are read.
  - operators: ReshapeAndCache ReshapeAndCacheOperation ReshapeAndCacheNdKernel ReshapeAndCacheNzKernel
    family: scatter
    requires: inputs == 5
    bytes: 2 * (in0_bytes + in1_bytes) + in4_bytes
    least_bytes: in4_bytes
    data: in0
  - {operators: ScatterPaKvCache, family: scatter, bytes: 2 * (in0_bytes + in3_bytes) + in2_bytes, least_bytes: in2_bytes, data: in0}
  - {operators: ScatterPaCache StoreKVBlock, family: scatter, bytes: 2 * in0_bytes + in2_bytes, least_bytes: in2_bytes, data: in0}
  # These turn the new tokens on their way. At most, they write them to the cache and to outputs too.
  - &turned_cache
    operators: KvRmsNormRopeCache
    family: scatter
    quality: bounded
    bytes: 3 * in0_bytes + in1_bytes + in2_bytes + in3_bytes + in4_bytes
    flops: 6 * in0_elements
    least_bytes: in0_bytes
    least_flops: in0_elements
    dtype: FLOAT
    data: in0
  - {<<: *turned_cache, operators: RopeQuantKvcache DequantRopeQuantKvcache, bytes: 3 * in0_bytes + in1_bytes + in2_bytes}

  # The inputs give only a shape or a value.
  - {operators: ZerosLike OnesLike Fill Fills MemSet Range Eye LinSpace, family: fill, bytes: output_bytes, data: out0}

  # The states are updated in place, whether or not the outputs are listed.
  - &optimizer
    operators: ApplyAdam ApplyAdamW Adam
    family: optimizer
    bytes: input_bytes + in0_bytes + in1_bytes + in2_bytes
    flops: 10 * in0_elements
    data: in0
  - {<<: *optimizer, operators: ApplyMomentum ApplyKerasMomentum ApplyAdagrad FusedMulApplyMomentum, bytes: input_bytes + in0_bytes + in1_bytes}
  - {<<: *optimizer, operators: ApplyGradientDescent, bytes: input_bytes + in0_bytes, flops: 2 * in0_elements}
  - {operators: ApplyFusedEmaAdam ApplyRMSProp AdamApplyOne AdamApplyOneWithDecay SGD, family: optimizer, quality: unknown}

  # At most, log2(n) passes of four operations each, with one of 48 cores for a row, however few the rows.
  - &sort
    operators: >-
      Sort SortWithIndex TopK RadixTopK KthValue MoeGatingTopK MoeGatingTopKHash MoeGatingTopKSoftmax ApplyTopKTopP
      ApplyTopKTopPWithSorted ApplyTopKTopPCustom TopKTopPSample
    family: sort
    quality: bounded
    bytes: input_bytes + coalesce(output_bytes, 0)
    flops: 4 * max(in0_elements, 48 * in0_last) * log2(max(in0_last, 2))
    least_bytes: in0_bytes
    least_flops: in0_elements
    dtype: FLOAT
    data: in0
  - {<<: *sort, operators: Cumsum Cumprod Cummax Cummin CumulativeLogsumexp, family: scan}
  # Ten rounds of a counter-based generator for each number. A mask has eight to a byte.
  - operators: >-
      DSARandom* DSAGenBitMask DSAStateless* DropOutGenMask StatelessDropOutGenMask RandomUniform RandomStandardNormal
      StatelessRandomUniform StatelessRandomNormal StatelessBernoulli StatelessUniform StatelessNormal StatelessExponential
    family: random
    quality: bounded
    bytes: output_bytes
    flops: 64 * out0_elements * (8 if out0_dtype == 'UINT8' else 1)
    least_flops: 0
    dtype: FLOAT
    data: out0

  # Shapes do not give the work of these.
  - {operators: StatelessRandperm Multinomial MultinomialWithReplacement, family: random, quality: unknown}
  - {operators: NonZero Where Unique UniqueConsecutive UniqueWithCounts UniqueWithCountsAndSorting MaskedSelect, family: dynamic-shape, quality: unknown}
  - operators: >-
      MatmulAllReduce MatmulAllReduceAddRmsNorm MatmulReduceScatter AllGatherMatmul AlltoAllAllGatherBatchMatMul
      BatchMatMulReduceScatterAlltoAll AlltoAllvGroupedMatMul GroupedMatMulAlltoAllv MoeDistribute* DistributeBarrier
    family: communication
    quality: unknown

  # Any other kernel that is named as a matrix product, and has the shapes of one. It may do more besides.
  - <<: *matmul
    operators: "*matmul* *gemm*"
    family: unknown
    unit: cube
    quality: bounded
    least_bytes: out0_bytes
    least_flops: flops / 2
    data: null
