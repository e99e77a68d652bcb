id: gpu-weak-fp64
scope: gpu
title: {en: Double precision is far slower than single, zh: 双精度算力远低于单精度}
params:
  weak: {value: 16, en: It fires where fp32 is at least this many times as fast as fp64., zh: fp32 算力达到 fp64 的该倍数时触发。}
  off_design: {value: 3, en: It fires as `low` where that factor is at least this many times the designed one., zh: 该倍数达到设计值的这么多倍时触发，并评为 `low`。}
let:
  weaker_than_designed: gpu_fp64_factor >= off_design * gpu_nominal_fp64_factor
applies: gpu_tool == 'cuda-z' or present(gpu_fp64_factor)
when: gpu_fp64_factor >= weak or (present(gpu_nominal_fp64_factor) and weaker_than_designed)
severity: "'low' if surely(weaker_than_designed) else 'info'"
message:
  en: >-
    fp64 runs at {{ gpu_fp64_gflops | number }} Gflop/s, 1/{{ gpu_fp64_factor | number }} of fp32's {{ gpu_fp32_gflops | number }}.
    {%- if gpu_nominal_fp64_factor > 0 %} By design it is 1/{{ gpu_nominal_fp64_factor | number }}.{% endif %}
  zh: >-
    fp64 算力为 {{ gpu_fp64_gflops | number }} Gflop/s，是 fp32（{{ gpu_fp32_gflops | number }}）的 1/{{ gpu_fp64_factor | number }}。
    {%- if gpu_nominal_fp64_factor > 0 %}设计值为 1/{{ gpu_nominal_fp64_factor | number }}。{% endif %}
why:
  en: Most consumer and workstation GPUs have few fp64 units by design, so this is normally not a fault. Healthy cards measure up to about twice their design ratio; only three times it or more is graded `low`.
  zh: 大多数消费级和工作站 GPU 在设计上只有很少的 fp64 单元，因此这通常不是故障。正常显卡的实测比值可达设计值的两倍左右，达到三倍才评为 `low`。
fix:
  en: Keep this GPU's work in fp32, and do not use it as the reference for fp64 code.
  zh: 在该 GPU 上尽量使用 fp32，也不要用它作为 fp64 程序的对比基准。
source: The design ratios are from NVIDIA's CUDA C++ Programming Guide. The thresholds are ours.
seen_in: real
tests:
  - {name: by design, given: {gpu_tool: cuda-z, gpu_capability: "7.5", gpu_fp32_gflops: 8515, gpu_fp64_gflops: 201}, fires: true, severity: info, says: By design it is 1/32}
  - {name: an unknown design, given: {gpu_tool: cuda-z, gpu_fp32_gflops: 1192.48, gpu_fp64_gflops: 20.6227}, fires: true, severity: info, says: 1/57.8}
  - {name: far from the design, given: {gpu_tool: cuda-z, gpu_capability: "7.0", gpu_fp32_gflops: 14000, gpu_fp64_gflops: 2000}, fires: true, severity: low}
  - {name: an eighth, given: {gpu_tool: cuda-z, gpu_capability: "2.0", gpu_fp32_gflops: 1935, gpu_fp64_gflops: 243}, fires: false}
  - {name: no fp64 rate, given: {gpu_tool: cuda-z, gpu_fp32_gflops: 1935}, fires: unknown}
