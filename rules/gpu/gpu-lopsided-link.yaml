id: gpu-lopsided-link
scope: gpu
title: {en: The link is much slower in one direction, zh: 链路的两个方向带宽悬殊}
params:
  balance: {value: 0.6, en: It fires where the slower direction has under this share of the faster one's rate., zh: 较慢方向的带宽低于较快方向的该比例时触发。}
applies: gpu_tool == 'cuda-z' and not surely(gpu_integrated)
when: gpu_link_balance < balance
severity: low
always_gates: true
message:
  en: Pinned copies run at {{ gpu_pinned_upload_bw | number }} GiB/s to the GPU and at {{ gpu_pinned_download_bw | number }} GiB/s back.
  zh: 锁页内存拷贝到 GPU 的带宽为 {{ gpu_pinned_upload_bw | number }} GiB/s，拷回为 {{ gpu_pinned_download_bw | number }} GiB/s。
why:
  en: PCIe has the same capacity both ways, and healthy cards are within a tenth of it. A large gap points to memory on a far NUMA node, an IOMMU, or other traffic during the test.
  zh: PCIe 两个方向的容量相同，正常显卡的差距在一成以内。差距过大通常源于跨 NUMA 访问、IOMMU，或测试期间的其他传输。
fix:
  en: Measure again on an idle machine, bound with `numactl` to the node that `nvidia-smi topo -m` gives for the GPU.
  zh: 在空闲的机器上，用 `numactl` 绑定到 `nvidia-smi topo -m` 所示的 NUMA 节点后重新测量。
source: Ours.
seen_in: synthetic
tests:
  - {name: a slow way back, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 12, gpu_pinned_download_bw: 6}, fires: true, severity: low, says: 6 GiB/s back}
  - {name: healthy, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 11.2, gpu_pinned_download_bw: 12.1}, fires: false}
  - {name: one direction only, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 12}, fires: unknown}
