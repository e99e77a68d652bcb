id: copy-churn
scope: family
title: {en: Copies and transposes take much of the time, zh: 拷贝和转置类算子耗时过多}
params:
  much: {value: 0.05, en: The least share of compute time in recurring copies., zh: 反复出现的拷贝占计算总耗时比例的下限。}
applies: family == 'copy' and incidental
when: recurring_share >= much
saving_us:
  - grounds: removed-work
    us: duration_us * recurring_share / share
max_severity: "'medium' if whole_model else 'low'"
explains: [slow-layout-op]
message:
  en: Without the warm-up, kernels that only move data take {{ share | percent }} of compute time, most of all {{ largest_operator }}.
  zh: "不计预热，纯搬运算子占计算耗时的 {{ share | percent }}，其中 {{ largest_operator }} 最多。"
why:
  en: >-
    A view is free until an operator needs it contiguous. Then the framework launches a Transpose, Slice, AsStrided or BroadcastTo,
    and a ViewCopy to write back. Some copies are the algorithm itself, so not all of this time can be saved.
  zh: >-
    View 本身没有开销，但算子要求输入连续时，框架会下发 Transpose、Slice、AsStrided 或 BroadcastTo，写回时还会下发
    ViewCopy。有些拷贝是算法本身需要的，因此这部分耗时无法全部消除。
fix:
  - en: |
      Produce each tensor in the layout that its consumer reads, and write into buffers that already exist.

      ```python
      y = x @ w.t()  # before: x @ w.t().contiguous()
      ```

      - A TensorMove is a copy of a whole tensor: drop those that only guard against changes.
      - Let operators broadcast, instead of expanding or repeating a tensor first.
    zh: |
      按下游算子需要的排布生成张量，并直接写入预先分配的内存。

      ```python
      y = x @ w.t()  # 修改前：x @ w.t().contiguous()
      ```

      - TensorMove 是对整个张量的拷贝，请去掉只为防止被修改而做的拷贝。
      - 利用算子的自动广播，不要先扩展或重复张量。
  - framework: torch_npu
    needs: [scatter_update_]
    en: "- PyTorch: fill a cache of full size with `torch_npu.scatter_update_(cache, positions, k, 1)`, instead of growing it with `torch.cat`."
    zh: "- PyTorch：预先分配完整的缓存，用 `torch_npu.scatter_update_(cache, positions, k, 1)` 写入，不要用 `torch.cat` 逐步加长。"
  - framework: torch_npu
    needs: [npu_fusion_attention]
    en: "- PyTorch: tell `torch_npu.npu_fusion_attention` the `input_layout` that you have, instead of transposing to BNSD."
    zh: "- PyTorch：通过 `input_layout` 把现有排布告知 `torch_npu.npu_fusion_attention`，不必先转置为 BNSD。"
source: Ours. Copies take 1 to 8% of the public training steps that we measured.
seen_in: real
tests:
  - {name: a model that clones, given: {family: copy, calls: 17, duration_us: 40, share: 0.08, recurring_share: 0.08, largest_operator: TensorMove, profile_operators: 33}, fires: true, severity: medium, saving_us: 680, says: TensorMove}
  - {name: a few copies, given: {family: copy, duration_us: 40, share: 0.034, recurring_share: 0.034, profile_operators: 33}, fires: false}
  - {name: a benchmark of Transpose, given: {family: copy, duration_us: 40, share: 0.8, recurring_share: 0.8, profile_operators: 4}, fires: false}
  - {name: no times, given: {family: copy, profile_operators: 33}, fires: unknown}
