id: gpu-tensor-no-gain
scope: gpu
title: {en: The Tensor Core option gains nothing, zh: Tensor Core 选项没有带来提升}
params:
  gain: {value: 1.2, en: It fires where `-tc` gives under this many times the plain rate., zh: 带 `-tc` 的算力低于不带时的该倍数时触发。}
applies: gpu_tool == 'gpu-burn' and gpu_tensor_flag and gpu_precision == 'fp32'
when: gpu_tensor_gain < gain
severity: "'info' if gpu_lacks_tensor_cores else 'low'"
message:
  en: >-
    With -tc it ran at {{ gpu_gflops | number }} Gflop/s, against {{ gpu_plain_gflops | number }} without.
    {%- if gpu_lacks_tensor_cores %} This model has no Tensor Cores.{% endif %}
  zh: >-
    指定 -tc 时算力为 {{ gpu_gflops | number }} Gflop/s，不指定时为 {{ gpu_plain_gflops | number }} Gflop/s。
    {%- if gpu_lacks_tensor_cores %}该型号没有 Tensor Core。{% endif %}
why:
  en: gpu-burn prints "using Tensor Cores" whenever it is given `-tc`, also on a card that has none. Only a plain run beside it shows whether they took part.
  zh: 只要指定了 `-tc`，gpu-burn 就会打印“using Tensor Cores”，即使显卡没有 Tensor Core。只有与普通运行对比，才能知道它们是否参与了计算。
fix:
  en: Do not quote this run as a Tensor Core figure. If the card has them, rebuild gpu-burn with a current CUDA toolkit and unset `NVIDIA_TF32_OVERRIDE`.
  zh: 不要把该结果当作 Tensor Core 算力引用。若显卡确有 Tensor Core，请用较新的 CUDA 重新编译 gpu-burn，并取消 `NVIDIA_TF32_OVERRIDE` 设置。
source: Ours.
seen_in: real
tests:
  - {name: a card without them, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_tensor_flag: true, gpu_precision: fp32, gpu_model: NVIDIA GeForce MX250, gpu_gflops: 1015, gpu_plain_gflops: 1013}, fires: true, severity: info, says: no Tensor Cores}
  - {name: a card with them, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_tensor_flag: true, gpu_precision: fp32, gpu_model: Tesla V100-SXM2-16GB, gpu_gflops: 14000, gpu_plain_gflops: 13500}, fires: true, severity: low}
  - {name: a gain, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_tensor_flag: true, gpu_precision: fp32, gpu_gflops: 50000, gpu_plain_gflops: 13500}, fires: false}
  - {name: no plain run, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_tensor_flag: true, gpu_precision: fp32, gpu_gflops: 6236}, fires: unknown}
