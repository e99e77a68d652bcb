id: gpu-slow-peer
scope: gpu
title: {en: The GPU is slower than others of its model, zh: GPU 比同型号的其他 GPU 慢}
params:
  gap: {value: 0.1, en: It fires from this share below the peers' rate., zh: 算力比同型号 GPU 低该比例及以上时触发。}
  severe: {value: 0.25, en: From this share it is `high`., zh: 达到该比例时评为 `high`。}
applies: gpu_tool == 'gpu-burn' and not gpu_died and gpu_count > 1 and not gpu_mixed
when: gpu_peer_gap >= gap
severity: "'high' if gpu_peer_gap >= severe else 'medium'"
always_gates: true
message:
  en: It ran at {{ gpu_gflops | number }} Gflop/s, {{ gpu_peer_gap | percent }} below the {{ gpu_peer_gflops | number }} of the other GPUs of its model.
  zh: 算力为 {{ gpu_gflops | number }} Gflop/s，比同型号其他 GPU 的 {{ gpu_peer_gflops | number }} 低 {{ gpu_peer_gap | percent }}。
why:
  en: Cards of one model differ by a few percent. A job that spans them all runs at the pace of the slowest.
  zh: 同型号显卡的差异通常只有几个百分点。多卡任务的速度取决于最慢的那一块。
fix:
  en: Compare its clocks, power limit and processes with the others' in `nvidia-smi -q`, then swap slots to see whether the fault follows the card.
  zh: 用 `nvidia-smi -q` 对比它与其他显卡的频率、功耗上限和进程，再调换插槽，确认问题是否跟随显卡。
source: Ours. In the logs of chuanli11/gpu-burn, healthy twins differ by up to 4.6%.
seen_in: synthetic
tests:
  - {name: at the threshold, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_count: 4, gpu_mixed: false, gpu_samples: 3, gpu_gflops: 9000, gpu_peer_gflops: 10000}, fires: true, severity: medium, says: 10% below}
  - {name: half the rate, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_count: 4, gpu_mixed: false, gpu_samples: 9, gpu_gflops: 5000, gpu_peer_gflops: 10000}, fires: true, severity: high}
  - {name: twins differ a little, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_count: 4, gpu_mixed: false, gpu_samples: 9, gpu_gflops: 9540, gpu_peer_gflops: 10000}, fires: false}
  - {name: other models, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_count: 2, gpu_mixed: true, gpu_samples: 9, gpu_gflops: 74}, fires: false}
  - {name: too few samples, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_count: 4, gpu_mixed: false, gpu_samples: 2, gpu_gflops: 5000, gpu_peer_gflops: 10000}, fires: unknown}
