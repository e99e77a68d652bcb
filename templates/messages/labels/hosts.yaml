# CPUs and GPUs: the plain names of metrics, as within a sentence.
cpu_bandwidth_bound: {en: limited by bandwidth, zh: 带宽受限}
cpu_busy: {en: busy CPUs, zh: 忙碌的 CPU 数}
cpu_elapsed_us: {en: elapsed time, zh: 总耗时}
cpu_float_or_vector: {en: floating-point or vector instructions, zh: 浮点或向量指令}
cpu_largest_stall: {en: largest stall, zh: 最大的阻塞项}
cpu_roots_total: {en: sum of the top nodes, zh: 顶层节点之和}
cpu_unreliable: {en: sample is unreliable, zh: 采样不可靠}
cpu_workers: {en: workers, zh: 工作线程数}
gpu_above_peers_c: {en: temperature above its peers, zh: 比同类 GPU 高出的温度}
gpu_benchmark_gap: {en: gap between the benchmarks, zh: 两项测试的差距}
gpu_closing_gflops: {en: rate at the end, zh: 结束时的算力}
gpu_copy_of_peak: {en: copy rate over peak, zh: 拷贝带宽与峰值之比}
gpu_count: {en: GPUs, zh: GPU 数}
gpu_cuda_z_gflops: {en: rate in CUDA-Z, zh: CUDA-Z 测得的算力}
gpu_device_copy_bw: {en: device copy rate, zh: 显存拷贝带宽}
gpu_died: {en: worker died, zh: 工作进程已退出}
gpu_errors: {en: errors, zh: 错误数}
gpu_fp32_gflops: {en: FP32 rate, zh: FP32 算力}
gpu_fp32_of_peak: {en: FP32 rate over peak, zh: FP32 算力与峰值之比}
gpu_fp64_factor: {en: FP32 over FP64, zh: FP32 与 FP64 算力之比}
gpu_fp64_gflops: {en: FP64 rate, zh: FP64 算力}
gpu_gflops: {en: steady rate, zh: 稳态算力}
gpu_last_work: {en: progress at its last batch, zh: 最后一批计算时的进度}
gpu_link_balance: {en: slower direction over faster, zh: 较慢与较快方向之比}
gpu_link_bw: {en: host link rate, zh: Host 链路带宽}
gpu_longest_wait: {en: longest pause, zh: 最长停顿}
gpu_missing_verdicts: {en: GPUs without a verdict, zh: 缺少结论的 GPU 数}
gpu_nominal_fp64_factor: {en: FP32 over FP64 by design, zh: 标称 FP32 与 FP64 算力之比}
gpu_opening_gflops: {en: rate at the start, zh: 开始时的算力}
gpu_pageable_share: {en: pageable over pinned copies, zh: 可分页与锁页拷贝带宽之比}
gpu_peak_c: {en: highest temperature, zh: 最高温度}
gpu_peak_fp32_gflops: {en: peak FP32 rate, zh: FP32 峰值算力}
gpu_peak_memory_bw: {en: peak memory bandwidth, zh: 显存峰值带宽}
gpu_peer_c: {en: temperature of its peers, zh: 同类 GPU 的温度}
gpu_peer_gap: {en: rate below its peers, zh: 比同类 GPU 低的幅度}
gpu_peer_gflops: {en: rate of its peers, zh: 同类 GPU 的算力}
gpu_pinned_download_bw: {en: pinned download rate, zh: 锁页下载带宽}
gpu_pinned_upload_bw: {en: pinned upload rate, zh: 锁页上传带宽}
gpu_plain_gflops: {en: rate without tensor cores, zh: 未用 Tensor Core 的算力}
gpu_planned_us: {en: planned time, zh: 计划时长}
gpu_products: {en: matrix products, zh: 矩阵乘次数}
gpu_progress: {en: progress, zh: 进度}
gpu_sag: {en: fall in rate, zh: 算力降幅}
gpu_silence: {en: share of the run after its last batch, zh: 最后一批计算之后的时间占比}
gpu_suspects: {en: suspect GPUs, zh: 可疑的 GPU 数}
gpu_tensor_gain: {en: gain from tensor cores, zh: Tensor Core 的加速比}
gpu_verdict: {en: gpu-burn's verdict, zh: gpu-burn 结论}
gpu_watchdog: {en: watchdog is on, zh: 看门狗已开启}
