# Collectives, links and the ranks of a job; and memory. docs/communication.md says how each is measured.
- group: communication
  scopes: [device]
  derived: true
  metrics:
    exposed_wait_us: {unit: us, en: "The part of exposed communication in which it waits for other ranks. Missing where neither records nor other ranks tell.", zh: 未掩盖通信中等待其他 Rank 的时间；既没有通信记录、也没有其他 Rank 可供对比时为空。}
    exposed_transfer_us: {unit: us, formula: exposed_communication_us - exposed_wait_us, en: The rest of exposed communication., zh: 未掩盖通信中除等待之外的传输时间。}
    only_transfer: {unit: flag, en: "Its own records, or all ranks of the job, show that `exposed_transfer_us` holds no waiting for ranks that were not given.", zh: 根据自身的通信记录或作业中全部 Rank 的数据，可以确定 `exposed_transfer_us` 中不含等待未传入 Rank 的时间。}
    startup_wait_us: {unit: us, en: "The part of `exposed_wait_us` that only the first of several steps has: a peer was still compiling, or began to profile later.", zh: "`exposed_wait_us` 中只出现在第一个 Step 的部分（需有多个 Step）：其他 Rank 仍在编译，或较晚开始采集。"}
    waited_us: {unit: us, formula: "coalesce(exposed_wait_us, 0) + coalesce(fused_wait_us, 0) - coalesce(startup_wait_us, 0)", en: "The waiting for other ranks that is known, in collectives and in fused kernels, without start-up.", zh: 已知的等待其他 Rank 的时间，含集合通信和通算融合算子中的等待，不含启动阶段。}
    past_startup_us: {unit: us, formula: "duration_us - coalesce(startup_us, 0) - coalesce(startup_wait_us, 0)", en: "Elapsed time without its own start-up, and without waiting for that of others.", zh: 总时长减去自身的启动阶段，以及等待其他 Rank 启动的时间。}
    late_us: {unit: us, en: "How long it kept ranks of its own stage waiting, less what it waited for them. Missing where it shares no collective or fused kernel with one.", zh: 让同一 Stage 的其他 Rank 等待的时间，已扣除它等待这些 Rank 的时间；没有共同的集合通信或通算融合算子时为空。}
    fused_late_us: {unit: us, internal: true, en: "The same in fused kernels, before its own waiting in collectives is taken off.", zh: 通算融合算子中的迟到时间，尚未扣除其在集合通信中的等待。}
    extra_idle_us: {unit: us, en: How much longer it is idle than the least idle rank of its stage., zh: 比同一 Stage 中空闲最少的 Rank 多出的空闲时间。}
    held_up_us: {unit: us, en: "The most of its waiting that one late rank, heavier stage or slow link accounts for.", zh: 其等待时间中，可由某个迟到的 Rank、更重的 Stage 或慢链路解释的最大部分。}
    held_up_saving_us: {unit: us, en: What fixing that rank or stage or link would save., zh: 解决该 Rank、Stage 或链路的问题后可节省的时间。}
    pipeline_stage: {unit: id, group: identity, en: "Its pipeline stage, from 0.", zh: 所在的流水线 Stage，从 0 开始。}
    parallel_groups: {unit: text, en: "The ranks of its tensor, context, expert, data and pipeline parallel groups, such as `tp 0,1; pp 0,4`.", zh: 所在的张量、上下文、专家、数据和流水线并行通信域各包含哪些 Rank，例如 `tp 0,1; pp 0,4`。}
    stage_computing_us: {unit: us, en: "The compute time of its stage: that of the stage's fastest rank.", zh: 所在 Stage 的计算耗时，取该 Stage 中最快的 Rank。}
    lightest_stage_us: {unit: us, en: The compute time of the lightest stage., zh: 负载最轻的 Stage 的计算耗时。}
    mean_stage_us: {unit: us, en: The mean compute time of the stages., zh: 各 Stage 计算耗时的平均值。}
    stage_excess_us: {unit: us, formula: stage_computing_us - mean_stage_us, en: How much longer its stage computes than the mean stage., zh: 所在 Stage 比各 Stage 平均值多出的计算耗时。}
    small_collectives: {unit: count, en: Collectives that move less than `small_collective_bytes`., zh: 数据量小于 `small_collective_bytes` 的集合通信次数。}
    small_collective_us: {unit: us, en: "Their exposed time in which they neither move data nor wait for a rank.", zh: 这些通信未被掩盖的时间中，既不传输数据也不等待其他 Rank 的部分。}
    unaligned_collective_us: {unit: us, en: "The exposed time that HCCS packets lose against aligned ones, where their size is no multiple of 512 bytes.", zh: 大小不是 512 字节整数倍的 HCCS 数据包，比对齐的数据包多花且未被掩盖的时间。}
    retransmission_us: {unit: us, en: The exposed time of RDMA packets that took a second or more., zh: 耗时达到 1 秒的 RDMA 数据包未被掩盖的时间。}
    slow_link: {unit: text, en: "The link that loses the most time against its like, if any is slow.", zh: 与同类链路相比损失时间最多的慢链路。}
    slow_link_gb_per_s: {unit: GB/s, en: Its bandwidth., zh: 该链路的带宽。}
    usual_link_gb_per_s: {unit: GB/s, en: The median bandwidth of the links of its type that carried about as much., zh: 类型相同、数据量相近的链路的带宽中位数。}
    slow_link_us: {unit: us, en: The exposed time that slow links cost., zh: 慢链路造成的未掩盖耗时。}

- group: communication
  scopes: [collective]
  derived: true
  metrics:
    collective_kind: {unit: text, scopes: [collective, link], en: "The kind of collective, as the profiler names it.", zh: 通信类型，沿用采集工具中的名称。}
    exposed_us: {unit: us, en: The part of its time with no compute and no earlier collective beside it., zh: 其耗时中未被计算或更早的集合通信掩盖的部分。}
    transfer_us: {unit: us, en: "The time that it needs once every rank is there, over the calls for which that is known.", zh: 所有 Rank 到齐之后所需的时间，只统计能够确定的调用。}
    peer_wait_us: {unit: us, en: The rest of those calls' time., zh: 这些调用其余的时间，即等待其他 Rank 的时间。}
    sent_bytes: {unit: B, scopes: [collective, link], en: The data that it carried to or from other devices., zh: 与其他 Device 之间传输的数据量。}
    rdma_bytes: {unit: B, en: "The part of that over RDMA. The rest went over HCCS, PCIe or SIO.", zh: 其中经 RDMA 传输的部分，其余经 HCCS、PCIe 或 SIO 传输。}
    longest_launch: {unit: text, en: The name of its longest call., zh: 耗时最长的那次调用的名称。}
    longest_us: {unit: us, en: The time of that call., zh: 该次调用的耗时。}
    transport: {unit: text, values: [HCCS, RDMA, PCIE, SIO], scopes: [link], en: The type of link., zh: 链路类型。}
    link_gb_per_s: {unit: GB/s, scopes: [link], formula: sent_bytes / total_us / 1000, en: Its bandwidth while it carried data., zh: 传输期间的带宽。}

- group: allocator
  scopes: [memory]
  derived: true
  metrics:
    peak_allocated_bytes: {unit: B, en: The most that tensors held at one time., zh: 张量占用内存的峰值。}
    peak_reserved_bytes: {unit: B, en: The most that the framework's allocator held., zh: 框架内存分配器预留内存的峰值。}
    reserved_use: {unit: ratio, formula: peak_allocated_bytes / peak_reserved_bytes, en: "peak_allocated_bytes over peak_reserved_bytes. High is good: little reserved memory stays unused.", zh: 占用峰值与预留峰值之比。越高越好，说明预留而未使用的内存少。}
    peak_owner: {unit: text, en: The operator whose blocks hold the most at the peak., zh: 峰值时刻占用内存最多的算子。}
    peak_owner_bytes: {unit: B, en: What they hold., zh: 该算子占用的内存。}
    held_bytes: {unit: B, scopes: [allocation], en: What the blocks that it allocated hold at the peak., zh: 峰值时刻由它申请且尚未释放的内存。}
    peak_share: {unit: ratio, scopes: [allocation], en: Their part of the peak., zh: 占峰值的比例。}
    held_blocks: {unit: count, scopes: [allocation], en: The number of those blocks., zh: 这些内存块的个数。}
    largest_block_bytes: {unit: B, scopes: [allocation, memory], en: "The largest of them. In `memory`, the largest block at any time.", zh: 其中最大的内存块；在 `memory` 中为任意时刻申请过的最大内存块。}
    largest_block_owner: {unit: text, en: The operator that allocated it., zh: 申请该内存块的算子。}
