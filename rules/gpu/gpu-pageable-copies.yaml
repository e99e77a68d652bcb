id: gpu-pageable-copies
scope: gpu
title: {en: Pinned memory would speed up copies, zh: 使用锁页内存可加快拷贝}
params:
  share: {value: 0.7, en: It fires where pageable copies reach under this share of the pinned rate., zh: 可分页内存的拷贝带宽低于锁页内存的该比例时触发。}
applies: gpu_tool == 'cuda-z'
when: gpu_pageable_share < share
severity: info
message:
  en: Copies with pageable memory reach {{ gpu_pageable_share | percent }} of the rate with pinned memory.
  zh: 可分页内存的拷贝带宽只有锁页内存的 {{ gpu_pageable_share | percent }}。
why:
  en: The driver passes pageable memory through a pinned buffer of its own. That is not a fault of the machine, but a benchmark that copies from ordinary memory understates this GPU.
  zh: 驱动需要先把可分页内存中转到自己的锁页缓冲区。这不是机器故障，但使用普通内存拷贝的测试会低估该 GPU。
fix:
  en: Allocate transfer buffers with `cudaMallocHost`, or with `pin_memory=True` in PyTorch.
  zh: 用 `cudaMallocHost` 分配传输缓冲区；在 PyTorch 中可指定 `pin_memory=True`。
source: Ours.
seen_in: real
tests:
  - {name: a slow upload, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 10, gpu_pageable_upload_bw: 6.3, gpu_pinned_download_bw: 10, gpu_pageable_download_bw: 8}, fires: true, severity: info, says: 63%}
  - {name: little to gain, given: {gpu_tool: cuda-z, gpu_pinned_upload_bw: 10, gpu_pageable_upload_bw: 9.6, gpu_pinned_download_bw: 10, gpu_pageable_download_bw: 8.9}, fires: false}
  - {name: no copy rates, given: {gpu_tool: cuda-z}, fires: unknown}
