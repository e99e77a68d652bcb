# gpu-burn logs and CUDA-Z reports. In a formula, `0 / 0` stands for missing.
- group: identity
  scopes: [gpu]
  metrics:
    gpu_tool: {unit: text, values: [gpu-burn, cuda-z], en: "`gpu-burn` or `cuda-z`.", zh: 测试工具：`gpu-burn` 或 `cuda-z`。}
    gpu_model: {unit: text, en: "The model. In gpu-burn it follows nvidia-smi's order, as temperatures do.", zh: GPU 型号。gpu-burn 中它与温度一样按 nvidia-smi 的顺序排列。}
    gpu_index: {unit: id, en: The GPU's number in gpu-burn., zh: gpu-burn 中的 GPU 编号。}
    gpu_run: {unit: id, en: "The run within the file, from 1.", zh: 文件中的第几次运行，从 1 开始。}
    gpu_card: {unit: text, en: "A short one-way digest that tells cards of one model apart.", zh: 用于区分同型号显卡的单向短摘要。}

- group: gpu-burn
  scopes: [gpu]
  metrics:
    gpu_verdict: {unit: text, values: [OK, FAULTY], en: "gpu-burn's own verdict: `OK` or `FAULTY`.", zh: gpu-burn 自己的结论：`OK` 或 `FAULTY`。}
    gpu_precision: {unit: text, values: [fp32, fp64], en: "`fp32` or `fp64`.", zh: 计算精度：`fp32` 或 `fp64`。}
    gpu_tensor_flag: {unit: flag, en: "The run was given `-tc`, whether or not the GPU has Tensor Cores.", zh: 运行时指定了 `-tc`，不代表该 GPU 有 Tensor Core。}
    gpu_gflops: {unit: Gflop/s, en: "The steady rate: the median of the samples after the first.", zh: 稳态算力：去掉首个样本后的中位数。}
    gpu_peak_c: {unit: °C, en: The highest temperature., zh: 最高温度。}
    gpu_errors: {unit: count, en: The most wrong values in one summary period., zh: 单个汇总周期内错误结果数的最大值。}
    gpu_died: {unit: flag, en: The log marks this GPU's worker as dead., zh: 日志标明该 GPU 的工作进程已退出。}
    gpu_failure: {unit: text, en: "The run's first failure message, on the GPUs that it may be about.", zh: 本次运行的第一条失败信息，记在它可能涉及的 GPU 上。}
    gpu_suspects: {unit: count, en: "The GPUs that the failure message may be about, counted on the first of them; 0 on the others.", zh: 失败信息可能涉及的 GPU 数，记在其中第一块上，其余为 0。}
    gpu_products: {unit: count, en: Matrix products computed and checked., zh: 已计算并校验的矩阵乘次数。}
    gpu_samples: {unit: count, en: "Rates measured, without the first, which includes start-up.", zh: 算力样本数，不含带有启动开销的首个样本。}
    gpu_first_gflops: {unit: Gflop/s, en: The first sample., zh: 首个样本的算力。}
    gpu_last_gflops: {unit: Gflop/s, en: The last sample., zh: 最后一个样本的算力。}
    gpu_opening_gflops: {unit: Gflop/s, en: "The median of the first ten steady samples, or of three where there are under 40.", zh: 最初 10 个稳态样本的中位数；样本不足 40 个时取 3 个。}
    gpu_closing_gflops: {unit: Gflop/s, en: The median of the last quarter of the samples., zh: 最后四分之一样本的中位数。}
    gpu_first_c: {unit: °C, en: The first temperature., zh: 起始温度。}
    gpu_planned_us: {unit: us, en: The run length that was asked for., zh: 设定的运行时长。}
    gpu_progress: {unit: ratio, en: The share of that length that the log covers., zh: 日志覆盖到的运行进度。}
    gpu_last_work: {unit: ratio, en: How far into the run the GPU finished its last batch., zh: 该 GPU 完成最后一批计算时的运行进度。}
    gpu_longest_wait: {unit: ratio, en: "The largest share of the run that passed before one of its batches, the first included.", zh: 等待一批计算完成的最长时间占运行时长的比例，含第一批。}
    gpu_matrix_width: {unit: count, en: The side of the matrices. Rates of different widths do not compare., zh: 矩阵边长；边长不同的算力不可比较。}
    gpu_count: {unit: count, en: The GPUs in the run., zh: 本次运行的 GPU 数。}
    gpu_missing_verdicts: {unit: count, en: "The verdicts that the run lacks, counted on the first GPU without one; 0 on the others.", zh: 本次运行缺少的结论数，记在第一块没有结论的 GPU 上，其余为 0。}
    gpu_mixed: {unit: flag, en: "The machine has several models, so rates and errors may be in another order than names and temperatures.", zh: 机器上有多种型号，算力和错误数的顺序可能与名称和温度不一致。}
    gpu_partial: {unit: flag, en: "The run used only some of the machine's GPUs, so its temperatures belong to no one card and are dropped.", zh: 只测试了部分 GPU，日志中的温度不属于固定的某块卡，已被丢弃。}

- group: gpu-burn
  scopes: [gpu]
  derived: true
  metrics:
    gpu_sag: {unit: ratio, formula: "(gpu_opening_gflops - gpu_closing_gflops) / gpu_opening_gflops if gpu_samples >= gpu_sag_samples else 0 / 0", en: "How far the closing rate is below the opening one. It needs gpu_sag_samples samples. High: the GPU slows down, often from heat.", zh: 末段算力比初段低的比例，至少需要 gpu_sag_samples 个样本。偏高说明 GPU 越跑越慢，常见原因是过热。}
    gpu_silence: {unit: ratio, formula: gpu_progress - gpu_last_work, en: The share of the run that passed after the GPU's last batch., zh: 最后一批计算完成之后经过的时间占运行时长的比例。}
    gpu_peer_gflops: {unit: Gflop/s, en: "The median steady rate of the run's other GPUs with three samples or more, where all are of one model.", zh: 型号全部相同时，同次运行中其他 GPU（至少 3 个样本）稳态算力的中位数。}
    gpu_peer_gap: {unit: ratio, formula: "(gpu_peer_gflops - gpu_gflops) / gpu_peer_gflops if gpu_samples >= gpu_peer_samples else 0 / 0", en: "How far the steady rate is below the peers'. It needs gpu_peer_samples samples. High: this GPU is slower than others of its model.", zh: 稳态算力比同型号 GPU 低的比例，至少需要 gpu_peer_samples 个样本。偏高说明该 GPU 慢于同型号的其他 GPU。}
    gpu_peer_c: {unit: °C, en: The median peak temperature of the run's other working GPUs of this model., zh: 同次运行中其他正常工作的同型号 GPU 最高温度的中位数。}
    gpu_above_peers_c: {unit: °C, formula: gpu_peak_c - gpu_peer_c, en: How much hotter than those it got., zh: 最高温度比同型号 GPU 高出的度数。}
    gpu_plain_gflops: {unit: Gflop/s, en: "On an fp32 run with `-tc`, the rate of the same GPU without it.", zh: 对带 `-tc` 的 fp32 运行，同一 GPU 不带该选项时的算力。}
    gpu_tensor_gain: {unit: factor, formula: gpu_gflops / gpu_plain_gflops, en: "The rate with `-tc` over the rate without.", zh: 带 `-tc` 与不带时的算力之比。}
    gpu_lacks_tensor_cores:
      unit: flag
      formula: >-
        surely(matches(gpu_model, '*GeForce MX*', '*GeForce GT*', '*GeForce 9*', '*Tesla [CKMP]*', '*Quadro [KMPT]*',
        '*Quadro GP*', '*TITAN X*', 'NVIDIA T[46]00*', 'NVIDIA T1000*'))
      en: The model is known to have no Tensor Cores.
      zh: 已知该型号没有 Tensor Core。

- group: cuda-z
  scopes: [gpu]
  metrics:
    gpu_fp32_gflops: {unit: Gflop/s, en: "The single-precision rate. On an fp64 run of gpu-burn, that of the same GPU's fp32 run.", zh: 单精度算力。对 gpu-burn 的 fp64 运行，取同一 GPU 的 fp32 运行。}
    gpu_fp64_gflops: {unit: Gflop/s, en: The double-precision rate., zh: 双精度算力。}
    gpu_int64_giops: {unit: Giop/s, en: The 64-bit integer rate., zh: 64 位整数算力。}
    gpu_int32_giops: {unit: Giop/s, en: The 32-bit integer rate., zh: 32 位整数算力。}
    gpu_int24_giops: {unit: Giop/s, en: The 24-bit integer rate., zh: 24 位整数算力。}
    gpu_pinned_upload_bw: {unit: GiB/s, en: Copies from pinned host memory to the GPU., zh: 从 Host 锁页内存拷贝到 GPU 的带宽。}
    gpu_pageable_upload_bw: {unit: GiB/s, en: Copies from pageable host memory to the GPU., zh: 从 Host 可分页内存拷贝到 GPU 的带宽。}
    gpu_pinned_download_bw: {unit: GiB/s, en: Copies from the GPU to pinned host memory., zh: 从 GPU 拷贝到 Host 锁页内存的带宽。}
    gpu_pageable_download_bw: {unit: GiB/s, en: Copies from the GPU to pageable host memory., zh: 从 GPU 拷贝到 Host 可分页内存的带宽。}
    gpu_device_copy_bw: {unit: GiB/s, en: "Copies within the GPU, with each byte counted once.", zh: 显存内部拷贝的带宽，每个字节只计一次。}
    gpu_capability: {unit: text, en: The compute capability., zh: 计算能力版本。}
    gpu_clock_mhz: {unit: MHz, en: "The listed core clock, which boost can exceed.", zh: 标称核心频率，Boost 频率可能更高。}
    gpu_multiprocessors: {unit: count, en: Multiprocessors., zh: 流式多处理器（SM）数。}
    gpu_memory_mib: {unit: MiB, group: identity, en: "The GPU's memory. A 32-bit CUDA-Z cannot tell it above 4 GiB.", zh: 显存容量；32 位的 CUDA-Z 无法识别 4 GiB 以上的容量。}
    gpu_memory_clock_mhz: {unit: MHz, en: The memory clock., zh: 显存频率。}
    gpu_bus_bits: {unit: count, en: "The width of the memory bus, in bits.", zh: 显存位宽（bit）。}
    gpu_integrated: {unit: flag, en: The GPU shares the host's memory., zh: 集成 GPU，与 Host 共用内存。}
    gpu_watchdog: {unit: flag, en: The driver ends kernels that run for long., zh: 驱动会终止长时间运行的核函数。}
    gpu_compute_mode: {unit: text, en: Whether several processes may use the GPU., zh: 计算模式，即是否允许多个进程使用该 GPU。}

# The figures by compute capability are from the throughput table of NVIDIA's CUDA C++ Programming
# Guide. Where GeForce and Tesla cards differ, they are those of the slower one.
- group: cuda-z
  scopes: [gpu]
  derived: true
  metrics:
    gpu_cores_per_multiprocessor:
      unit: count
      formula: >-
        8 if matches(gpu_capability, '1.?') else
        32 if gpu_capability == '2.0' else
        48 if gpu_capability == '2.1' else
        192 if matches(gpu_capability, '3.?') else
        64 if matches(gpu_capability, '6.0', '7.?', '8.0') else
        128 if matches(gpu_capability, '5.?', '6.?', '8.?', '9.0') else 0 / 0
      en: The fp32 cores in one multiprocessor.
      zh: 每个 SM 的 fp32 核心数。
    gpu_nominal_fp64_factor:
      unit: factor
      formula: >-
        2 if gpu_capability in ['6.0', '7.0', '8.0', '9.0'] else
        3 if gpu_capability == '3.7' else
        8 if gpu_capability in ['1.3', '2.0'] else
        12 if gpu_capability == '2.1' else
        24 if matches(gpu_capability, '3.?') else
        32 if matches(gpu_capability, '5.?', '6.?', '7.?') else
        64 if matches(gpu_capability, '8.?') else 0 / 0
      en: The fp32 rate over the fp64 rate, by design.
      zh: 设计上的 fp32 与 fp64 算力之比。
    gpu_fp64_factor: {unit: factor, formula: gpu_fp32_gflops / gpu_fp64_gflops, en: "The fp32 rate over the fp64 rate, as measured.", zh: 实测的 fp32 与 fp64 算力之比。}
    gpu_peak_fp32_gflops: {unit: Gflop/s, formula: 2 * gpu_multiprocessors * gpu_cores_per_multiprocessor * gpu_clock_mhz / 1000, en: One multiply-add per core and cycle at the listed clock., zh: 按标称频率、每核每周期一次乘加计算的 fp32 峰值。}
    gpu_fp32_of_peak: {unit: ratio, formula: gpu_fp32_gflops / gpu_peak_fp32_gflops, en: The fp32 rate as a share of that peak., zh: fp32 算力占峰值的比例。}
    gpu_peak_memory_bw: {unit: GiB/s, formula: 2 * gpu_memory_clock_mhz * 1000000 * gpu_bus_bits / 8 / 1073741824, en: Two transfers per memory cycle over the whole bus., zh: 按每个显存周期传输两次计算的峰值带宽。}
    gpu_copy_of_peak: {unit: ratio, formula: gpu_device_copy_bw / gpu_peak_memory_bw, en: "The device copy rate as a share of that peak. A copy reads and writes, so 0.5 is the most that memory gives.", zh: 显存内拷贝带宽占峰值的比例；拷贝既读又写，因此显存的上限是 0.5。}
    gpu_link_bw: {unit: GiB/s, formula: "max(gpu_pinned_upload_bw, gpu_pinned_download_bw)", en: The faster direction of pinned copies., zh: 锁页内存拷贝中较快方向的带宽。}
    gpu_link_balance: {unit: ratio, formula: "min(gpu_pinned_upload_bw, gpu_pinned_download_bw) / gpu_link_bw", en: The slower direction over the faster., zh: 较慢方向与较快方向的带宽之比。}
    gpu_pageable_share: {unit: ratio, formula: "min(gpu_pageable_upload_bw / gpu_pinned_upload_bw, gpu_pageable_download_bw / gpu_pinned_download_bw)", en: "Pageable over pinned copies, in the direction where that is lower.", zh: 可分页与锁页内存拷贝带宽之比，取较低的方向。}
    gpu_cuda_z_gflops: {unit: Gflop/s, en: "On a gpu-burn run without `-tc`, CUDA-Z's rate for the same GPU and precision.", zh: 对不带 `-tc` 的 gpu-burn 运行，CUDA-Z 测得的同一 GPU、同一精度的算力。}
    gpu_benchmark_gap: {unit: factor, formula: "max(gpu_gflops, gpu_cuda_z_gflops) / min(gpu_gflops, gpu_cuda_z_gflops)", en: The higher of the two tools' rates over the lower., zh: 两个工具测得的算力中较高者与较低者之比。}
