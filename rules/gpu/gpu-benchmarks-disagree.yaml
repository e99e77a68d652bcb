id: gpu-benchmarks-disagree
scope: gpu
title: {en: gpu-burn and CUDA-Z disagree, zh: gpu-burn 与 CUDA-Z 的结果不一致}
params:
  factor: {value: 1.5, en: It fires where one tool's rate is above this many times the other's., zh: 一个工具测得的算力超过另一个的该倍数时触发。}
applies: present(gpu_cuda_z_gflops)
when: gpu_benchmark_gap > factor
severity: low
message:
  en: In {{ gpu_precision }}, gpu-burn measured {{ gpu_gflops | number }} Gflop/s and CUDA-Z {{ gpu_cuda_z_gflops | number }}, a factor of {{ gpu_benchmark_gap | number }}.
  zh: 在 {{ gpu_precision }} 下，gpu-burn 测得 {{ gpu_gflops | number }} Gflop/s，CUDA-Z 测得 {{ gpu_cuda_z_gflops | number }}，相差 {{ gpu_benchmark_gap | number }} 倍。
why:
  en: Both should come near the same peak, and the files cannot show which one is wrong. CUDA-Z takes a short snapshot, which a waking or busy GPU spoils. gpu-burn calls cuBLAS, which on data-centre cards can run fp64 on Tensor Cores.
  zh: 两者都应接近同一峰值，仅凭文件无法判断哪一个有偏差。CUDA-Z 只做一次短暂测量，GPU 刚唤醒或被占用都会影响结果；gpu-burn 调用 cuBLAS，在数据中心显卡上可能用 Tensor Core 计算 fp64。
fix:
  en: Measure both again, one after the other on an idle GPU, before quoting either figure.
  zh: 引用任一结果之前，请在 GPU 空闲时依次重新测量。
source: Ours.
seen_in: real
tests:
  - {name: fp64 on a laptop, given: {gpu_precision: fp64, gpu_gflops: 39, gpu_cuda_z_gflops: 20.6227}, fires: true, severity: low, says: "1.89"}
  - {name: the other way round, given: {gpu_precision: fp32, gpu_gflops: 500, gpu_cuda_z_gflops: 1000}, fires: true}
  - {name: fp32 on a laptop, given: {gpu_precision: fp32, gpu_gflops: 1015, gpu_cuda_z_gflops: 1192.48}, fires: false}
  - {name: no steady rate, given: {gpu_cuda_z_gflops: 1192.48}, fires: unknown}
