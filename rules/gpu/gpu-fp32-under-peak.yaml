id: gpu-fp32-under-peak
scope: gpu
title: {en: Single precision is far under the GPU's peak, zh: 单精度算力远低于峰值}
params:
  share: {value: 0.5, en: It fires under this share of the fp32 peak., zh: 低于 fp32 峰值的该比例时触发。}
applies: gpu_tool == 'cuda-z' and (missing(gpu_capability) or present(gpu_cores_per_multiprocessor))
when: gpu_fp32_of_peak < share
severity: medium
always_gates: true
message:
  en: fp32 runs at {{ gpu_fp32_gflops | number }} Gflop/s, {{ gpu_fp32_of_peak | percent }} of the {{ gpu_peak_fp32_gflops | number }} that its cores and clock allow.
  zh: fp32 算力为 {{ gpu_fp32_gflops | number }} Gflop/s，只有按核心数和频率计算的峰值（{{ gpu_peak_fp32_gflops | number }}）的 {{ gpu_fp32_of_peak | percent }}。
why:
  en: CUDA-Z's test is pure multiply-adds, and healthy cards come within a fifth of their peak. Under half means that the card is throttled, saving power, or shared.
  zh: CUDA-Z 的测试只包含乘加运算，正常显卡与峰值的差距在两成以内。不足一半说明显卡被降频、处于节能状态，或被其他任务占用。
fix:
  en: Stop other jobs on the GPU, read the throttle reasons in `nvidia-smi -q -d PERFORMANCE`, and measure again.
  zh: 停止该 GPU 上的其他任务，查看 `nvidia-smi -q -d PERFORMANCE` 中的降频原因后重新测量。
source: The cores per multiprocessor are from NVIDIA's CUDA C++ Programming Guide. The threshold is ours.
seen_in: synthetic
tests:
  # 2 x 34 x 64 x 1.65 GHz = 7,181 Gflop/s
  - {name: throttled, given: {gpu_tool: cuda-z, gpu_capability: "7.5", gpu_multiprocessors: 34, gpu_clock_mhz: 1650, gpu_fp32_gflops: 2000}, fires: true, severity: medium, says: "7,181"}
  - {name: healthy, given: {gpu_tool: cuda-z, gpu_capability: "7.5", gpu_multiprocessors: 34, gpu_clock_mhz: 1650, gpu_fp32_gflops: 6171}, fires: false}
  - {name: an unknown architecture, given: {gpu_tool: cuda-z, gpu_capability: "15.0", gpu_multiprocessors: 34, gpu_clock_mhz: 1650, gpu_fp32_gflops: 100}, fires: false}
  - {name: a typed table, given: {gpu_tool: cuda-z, gpu_fp32_gflops: 1192}, fires: unknown}
