id: gpu-slow-memory
scope: gpu
title: {en: The GPU's memory is slow, zh: 显存带宽偏低}
params:
  share: {value: 0.2, en: It fires where device copies reach under this share of the memory's peak., zh: 显存内拷贝带宽低于峰值的该比例时触发。}
applies: gpu_tool == 'cuda-z'
when: gpu_copy_of_peak < share
severity: low
always_gates: true
message:
  en: Copies within the GPU run at {{ gpu_device_copy_bw | number }} GiB/s, {{ gpu_copy_of_peak | percent }} of the memory's {{ gpu_peak_memory_bw | number }} GiB/s.
  zh: 显存内拷贝的带宽为 {{ gpu_device_copy_bw | number }} GiB/s，是显存峰值（{{ gpu_peak_memory_bw | number }} GiB/s）的 {{ gpu_copy_of_peak | percent }}。
why:
  en: A copy reads and writes each byte, so 50% is its ceiling, and healthy cards reach about 40%. Half of that suggests a memory clock held low, or another job.
  zh: 拷贝对每个字节既读又写，上限为 50%，正常显卡约为 40%。只有其一半时，可能是显存频率被压低，或有其他任务在运行。
fix:
  en: Check the memory clock under load with `nvidia-smi -q -d CLOCK`, and measure again on an idle GPU.
  zh: 用 `nvidia-smi -q -d CLOCK` 查看负载下的显存频率，并在 GPU 空闲时重新测量。
source: Ours.
seen_in: synthetic
tests:
  # 2 x 7001 MHz x 32 B = 417 GiB/s
  - {name: a low memory clock, given: {gpu_tool: cuda-z, gpu_memory_clock_mhz: 7001, gpu_bus_bits: 256, gpu_device_copy_bw: 40}, fires: true, severity: low, says: 417 GiB/s}
  - {name: healthy, given: {gpu_tool: cuda-z, gpu_memory_clock_mhz: 7001, gpu_bus_bits: 256, gpu_device_copy_bw: 161}, fires: false}
  - {name: no bus width, given: {gpu_tool: cuda-z, gpu_device_copy_bw: 90}, fires: unknown}
