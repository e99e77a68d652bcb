# Waiting for other devices inside kernels that both compute and communicate.
- group: timeline
  scopes: [kernel]
  derived: true
  metrics:
    has_peers:
      unit: flag
      internal: true
      en: "Its capture shows another device: by communication tasks, by its rank, or by other profiles of the job."
      zh: 采集数据表明还有其他 Device：存在通信任务、Rank 信息或同一作业的其他性能数据。
    communicates:
      unit: flag
      internal: true
      formula: waits_for_peers and not waits_for_scheduler
      en: A fused kernel, which ends only when other devices have arrived.
      zh: 通算融合算子，须等其他 Device 到达后才能结束。
    unwaited_us:
      unit: us
      # Without shapes, one name covers matrix products of several sizes, and the fastest is only the smallest.
      formula: >-
        min(max(min_us, coalesce(mac_ratio * on_core_us, 0)), total_us / calls)
        if communicates and (present(input_shapes) or not matches(operator, '*matmul*', '*gemm*')) else 0 / 0
      en: "What a launch of a fused kernel takes without waiting for peers: its fastest, and at least the Cube unit's busy time."
      zh: 通算融合算子不等待其他 Rank 时的单次耗时：取最快的一次，且不少于 Cube 单元的忙碌时间。
    fused_wait_us:
      unit: us
      scopes: [kernel, device]
      en: "Waiting for peers inside fused kernels: what all launches took beyond unwaited_us. A device leaves out the time in which another kernel computed."
      zh: 通算融合算子内部等待其他 Rank 的时间，即各次执行超出 unwaited_us 的部分之和；对 Device 而言不含与其他算子并行的时间。
    fused_wait_operator:
      unit: text
      scopes: [device]
      en: The operator with most of fused_wait_us.
      zh: fused_wait_us 最多的算子。
