id: gpu-slow-link
scope: gpu
title: {en: The link between host and GPU is slow, zh: Host 与 GPU 之间的链路慢}
params:
  slow_bw: {value: 4, en: "It fires under this rate of pinned copies, in GiB/s.", zh: 锁页内存拷贝带宽低于该值（GiB/s）时触发。}
  severe_bw: {value: 2, en: Under this rate it is `medium`., zh: 低于该值时评为 `medium`。}
applies: gpu_tool == 'cuda-z' and not surely(gpu_integrated)
when: gpu_link_bw < slow_bw
severity: "'medium' if gpu_link_bw < severe_bw else 'low'"
always_gates: true
message:
  en: Copies with pinned memory reach only {{ gpu_link_bw | number }} GiB/s in the faster direction.
  zh: 使用锁页内存拷贝时，较快方向的带宽也只有 {{ gpu_link_bw | number }} GiB/s。
why:
  en: Sixteen lanes give about 5.6 GiB/s on PCIe 2.0 and 12 on PCIe 3.0. Much less means fewer lanes or an older generation. Laptop and external GPUs have four lanes by design, and CUDA-Z does not report the link.
  zh: x16 链路在 PCIe 2.0 下约为 5.6 GiB/s，在 PCIe 3.0 下约为 12 GiB/s。远低于此说明通道数不足或速率降级。笔记本和外接 GPU 本身只有 x4，而 CUDA-Z 不报告链路信息。
fix:
  en: Compare `LnkSta` with `LnkCap` in `lspci -vv` under load, and reseat the card or move it to a full slot.
  zh: 在负载下对比 `lspci -vv` 中的 `LnkSta` 与 `LnkCap`，然后重新插拔显卡或换到全速插槽。
source: Ours.
seen_in: synthetic
tests:
  - {name: four lanes, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 2.9, gpu_pinned_download_bw: 3.1}, fires: true, severity: low, says: 3.1 GiB/s}
  - {name: one lane, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 0.7, gpu_pinned_download_bw: 0.8}, fires: true, severity: medium}
  - {name: PCIe 2.0 x16, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 5.55, gpu_pinned_download_bw: 5.55}, fires: false}
  - {name: integrated, given: {gpu_tool: cuda-z, gpu_integrated: true, gpu_pinned_upload_bw: 1, gpu_pinned_download_bw: 1}, fires: false}
  - {name: no copy rates, given: {gpu_tool: cuda-z}, fires: unknown}
