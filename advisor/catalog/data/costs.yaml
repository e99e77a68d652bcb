# The work that an operator's shapes imply. docs/cost-model.md describes the format.
#
# `bytes` is compulsory traffic and `flops` useful work, so better tiling cannot beat their floor.
# A `bounded` entry gives the slow end of its range. A name also stands for its later versions
# (MatMulV3) and its static form (ConcatD), unless those are listed themselves.
version: 1
costs:
  # Transpose flags are not exported, so M and N come from the output and K is the other axis.
  - &matmul
    operators: MatMul Matmul BatchMatMul BatchMatmul Gemm GEMM Addmm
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
    operators: QuantBatchMatmul QuantMatmul
    dtype: "'INT4' if in0_dtype == 'INT32' else in0_dtype"
  # Weight-only quantisation computes in the activations' type. At the slow end the vector cores
  # hand the widened weights to the cube cores through global memory.
  - <<: *matmul
    operators: WeightQuantBatchMatmul
    quality: bounded
    bytes: input_bytes + output_bytes + in1_batch * matmul_k * matmul_n * in0_width
  # The group list is data: experts can be empty and rows can be padding. At the slow end each row
  # wakes another expert. The weight gradient has the experts in its output instead.
  - operators: GroupedMatmul
    family: matmul
    quality: bounded
    let:
      matmul_m: out0_rows
      matmul_n: out0_cols
      matmul_k: in0_elements / out0_rows
    requires: in0_rank == 2 and outputs == 1 and out0_rows in [in0_rows, in0_cols] and max(in1_batch, out0_batch) > 1
    bytes: input_bytes + output_bytes - in1_bytes * (1 - min(in0_rows / in1_batch, 1))
    flops: 2 * in0_elements * out0_cols
    dtype: in0_dtype
    data: in1
  - operators: GroupedMatmulSwigluQuant GroupedMatmulFinalizeRouting GroupedMatmulAdd TransposeBatchMatMul FFN
    family: matmul
    quality: unknown

  # Each output takes one filter's worth of products. Internal formats hold padding, and a strided
  # 1 x 1 filter skips input, so these err high.
  - operators: Conv2D Conv3D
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
    dtype: in0_dtype
    data: in0
  - operators: Conv2DBackpropInput Conv3DBackpropInput Conv2DTranspose Conv3DTranspose Deconvolution
    family: convolution
    quality: bounded
    # The dynamic forms take the size of the result first. The filter is on either side of the data.
    let:
      sized: in0_rank == 1
      channels: (in2_channels if in2_dim0 == out0_dim0 else in1_channels) if sized else (in1_channels if in1_dim0 == out0_dim0 else in0_channels)
    flops: 2 * in1_elements * (in2_elements if sized else in0_elements) / channels
    dtype: in1_dtype
    data: out0
  - operators: Conv2DBackpropFilter Conv3DBackpropFilter
    family: convolution
    quality: bounded
    flops: 2 * out0_elements * (in2_elements / in2_channels if in1_rank == 1 else in1_elements / in1_channels)
    dtype: in0_dtype
    data: in0
  # Depthwise filters are mostly padding, so only their bytes count.
  - operators: DepthwiseConv2D DepthwiseConv2DBackpropInput DepthwiseConv2DBackpropFilter
    family: convolution
    quality: bounded
    unit: vector

  # Neither the layout nor the sparse mode is exported. At the slow end nothing is masked, and the
  # longer of the two axes that can be the key's length is it. Scores and masks are never counted.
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
    dtype: in0_dtype
    data: in0
  # Five products for the forward pass's two.
  - <<: *attention
    operators: FlashAttentionScoreGrad
    bytes: in0_bytes + in1_bytes + in2_bytes + 2 * in3_bytes + output_bytes
    flops: 5 * length * (in0_elements + result_elements)
  # The key and value can be the whole cache pool, and the live lengths are data.
  - operators: >-
      IncreFlashAttention FusedInferAttentionScore PagedAttention PagedAttentionOperation PagedAttention*NdKernel
      PagedAttention*NzKernel SelfAttentionOperation MultiLatentAttention MultiLatentAttentionOperation MLAKernel
      SparseFlashAttention RingMLA
    family: attention
    quality: unknown
    data: in0

  - &elementwise
    operators: >-
      Abs Add AddN Adds Addcdiv Addcmul Assign AssignAdd AssignSub Axpy BiasAdd BitwiseAnd BitwiseOr BitwiseXor Ceil
      ClipByValue Clamp DropOutDoMask DropoutDoMask Equal Floor FusedMulAdd Greater GreaterEqual HardSigmoid HardSwish
      HardtanhGrad Invert IsFinite IsInf IsNan LeakyRelu LeakyReluGrad Lerp Less LessEqual LogicalAnd LogicalNot LogicalOr
      MaskedFill Maximum Minimum MseLossGrad Mul Muls NanToNum Neg NotEqual PRelu Relu Relu6 Relu6Grad ReluGrad Round
      Select Sign Square SquaredDifference Sub Threshold ThresholdGrad Trunc BNInfer BNInference
      AscendQuant AscendAntiQuant AscendDequant Quantize Dequantize
    family: elementwise
    requires: out0_elements >= data_elements
    flops: out0_elements
  # exp, ln, sqrt and division run at a quarter of the fp16 rate, and most of these take a few steps.
  - <<: *elementwise
    operators: >-
      Div DivNoNan Divs RealDiv Reciprocal Exp Expm1 Log Log1p Sqrt Rsqrt SqrtGrad RsqrtGrad LpNormUpdate
      Sigmoid SigmoidGrad Tanh TanhGrad Silu SiluGrad Swish SwishGrad Elu EluGrad Softplus Gelu GeluGrad FastGelu FastGeluGrad
      RotaryMul RotaryMulGrad RotaryPositionEmbedding RotaryPositionEmbeddingGrad InterleaveRope
    flops: 4 * out0_elements
    dtype: FLOAT
  # Series and emulated integer arithmetic: the slow end is our estimate.
  - <<: *elementwise
    operators: >-
      Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Erf Erfc Erfinv Lgamma Digamma Mish MishGrad Pow Pows Power
      FloorDiv FloorMod Mod TruncateDiv TruncateMod
    quality: bounded
    flops: 32 * out0_elements
    dtype: FLOAT
  - operators: SwiGlu SwiGluGrad GeGlu GeGluGrad GeluMul DequantSwigluQuant SwiGluQuant DynamicQuant ApplyRotaryPosEmb
    family: elementwise
    flops: 4 * data_elements
    dtype: FLOAT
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
      BNTrainingReduce BNTrainingUpdateGrad ForeachNorm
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
    data: in0

  # A row that does not fit half of a 192 KiB buffer in fp32 is read up to three times.
  - operators: >-
      Softmax SoftmaxGrad LogSoftmax LogSoftmaxGrad ScaledMaskedSoftmax ScaledMaskedSoftmaxGrad LayerNorm LayerNormGrad
      LayerNormXBackprop LayerNormBetaGammaBackprop AddLayerNorm AddLayerNormGrad RmsNorm RmsNormGrad GemmaRmsNorm
      AddRmsNorm AddRmsNormCast AddRmsNormQuant AddRmsNormDynamicQuant InplaceAddRmsNorm DeepNorm
    family: norm
    let:
      passes: 1 if in0_last <= 24576 else 3
    quality: "'exact' if passes == 1 else 'bounded'"
    bytes: input_bytes + output_bytes + (passes - 1) * in0_bytes
    flops: 6 * in0_elements
    dtype: FLOAT
    data: in0
  # The statistics can take a pass of their own.
  - operators: >-
      BatchNorm BatchNormGrad BNTrainingUpdate BNTrainingReduceGrad GroupNorm GroupNormGrad GroupNormSilu InstanceNorm
      SoftmaxCrossEntropyWithLogits CrossEntropyLoss CrossEntropyLossGrad
    family: norm
    quality: bounded
    bytes: input_bytes + output_bytes + data_elements * in0_width
    flops: 6 * data_elements
    dtype: FLOAT

  - {operators: TransData, family: transdata}
  - operators: >-
      Transpose ConfusionTranspose TensorMove Identity Concat Pack Unpack Split SplitV Pad MirrorPad Tile BroadcastTo
      Expand Reverse Roll RepeatInterleave DepthToSpace SpaceToDepth StridedSliceGrad
    family: copy
  # Half of the input need not be read.
  - {operators: Tril Triu, family: copy, quality: bounded}
  # The input overstates what is read, but a run shorter than a memory line can cost the whole line.
  - operators: Slice StridedSlice
    family: copy
    let:
      run_bytes: out0_bytes if out0_last == in0_last else out0_last * out0_width
      waste: max(coalesce(line_bytes, 32) / run_bytes, 1)
    quality: "'exact' if waste == 1 else 'bounded'"
    bytes: min(in0_bytes, waste * out0_bytes) + out0_bytes
    data: out0
  - {operators: AsStrided, family: copy, bytes: "min(in0_bytes, out0_bytes) + out0_bytes", data: out0}
  # The destination is listed whole, as input and as output.
  - {operators: ViewCopy, family: copy, bytes: "2 * min(in4_bytes, in0_bytes)", data: in4}

  # The table overstates what is read, but each index can cost a whole memory line.
  - operators: Gather GatherNd GatherElements Embedding Index IndexSelect
    family: gather
    let:
      lines_bytes: min(input_elements - in0_elements, out0_elements) * coalesce(line_bytes, 32)
    quality: "'exact' if lines_bytes <= 2 * out0_bytes else 'bounded'"
    bytes: min(in0_bytes, max(out0_bytes, lines_bytes)) + out0_bytes + input_bytes - in0_bytes
    data: out0
  - operators: MoeInitRouting MoeFinalizeRouting MoeTokenPermute MoeTokenUnpermute MoeTokenPermuteGrad MoeTokenUnpermuteGrad
    family: gather
    quality: bounded
    data: in0
  - {operators: NLLLoss EmbeddingBag, family: gather, quality: unknown, data: in0}
  # The destination is barely touched. At the slow end the updates accumulate: read twice, written once.
  - &scatter
    operators: >-
      Scatter ScatterUpdate ScatterAdd ScatterElements ScatterNdUpdate ScatterNdAdd ScatterAddWithSorted
      InplaceIndexAdd InplaceIndexAddWithSorted
    family: scatter
    quality: bounded
    bytes: 3 * (input_bytes - in0_bytes)
    data: in0
  # One value can be spread over any number of places.
  - {<<: *scatter, operators: IndexPut, requires: in1_elements > 1}
  - {<<: *scatter, operators: EmbeddingDenseGradV2, bytes: 2 * in0_bytes + input_bytes}
  - {<<: *scatter, operators: EmbeddingDenseGrad UnsortedSegmentSum, bytes: 2 * in0_bytes + input_bytes + output_bytes}
  - {<<: *scatter, operators: NLLLossGrad OneHot, bytes: output_bytes, data: out0}
  - operators: ReshapeAndCache ReshapeAndCacheOperation ReshapeAndCacheNdKernel ReshapeAndCacheNzKernel
    family: scatter
    requires: inputs == 5
    bytes: 2 * (in0_bytes + in1_bytes) + in4_bytes
    data: in0
  - {operators: ScatterPaKvCache, family: scatter, bytes: 2 * (in0_bytes + in3_bytes) + in2_bytes, data: in0}
  - {operators: MaskedScatter, family: scatter, quality: bounded, least_bytes: in1_bytes, data: in0}
  - {operators: KvRmsNormRopeCache, family: scatter, quality: unknown, data: in0}

  # The inputs give only a shape or a value.
  - {operators: ZerosLike OnesLike Fill Fills MemSet Range Eye LinSpace, family: fill, bytes: output_bytes, data: out0}

  # The states are updated in place, whether or not the outputs are listed.
  - &optimizer
    operators: ApplyAdam ApplyAdamW
    family: optimizer
    bytes: input_bytes + in0_bytes + in1_bytes + in2_bytes
    flops: 10 * in0_elements
    data: in0
  - {<<: *optimizer, operators: ApplyMomentum ApplyKerasMomentum ApplyAdagrad, bytes: input_bytes + in0_bytes + in1_bytes}
  - {<<: *optimizer, operators: ApplyGradientDescent, bytes: input_bytes + in0_bytes, flops: 2 * in0_elements}
  - {operators: ApplyFusedEmaAdam ApplyRMSProp AdamApplyOne AdamApplyOneWithDecay SGD, family: optimizer, quality: unknown}

  # Shapes do not give the work of these.
  - {operators: Sort SortWithIndex TopK MoeGatingTopK MoeGatingTopKSoftmax ApplyTopKTopP, family: sort, quality: unknown}
  - {operators: Cumsum Cumprod Cummax Cummin, family: scan, quality: unknown}
  - operators: >-
      DSARandom* DSAGenBitMask DSAStateless* DropOutGenMask StatelessDropOutGenMask RandomUniform RandomStandardNormal
      StatelessRandomUniform StatelessRandomNormal StatelessBernoulli StatelessRandperm Multinomial MultinomialWithReplacement
    family: random
    quality: unknown
  - {operators: NonZero Where Unique UniqueConsecutive UniqueWithCounts UniqueWithCountsAndSorting MaskedSelect, family: dynamic-shape, quality: unknown}
  - operators: >-
      MatmulAllReduce MatmulAllReduceAddRmsNorm MatmulReduceScatter AllGatherMatmul AlltoAllAllGatherBatchMatMul
      BatchMatMulReduceScatterAlltoAll AlltoAllvGroupedMatMul GroupedMatMulAlltoAllv MoeDistribute* DistributeBarrier
    family: communication
    quality: unknown
