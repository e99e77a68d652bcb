report.column.part: {en: Part, zh: 耗时类别}
report.kernel_part.launch: {en: launch, zh: 启动}
report.kernel_part.cores: {en: idle cores, zh: 核空闲}
report.kernel_part.scalar: {en: Scalar, zh: Scalar}
report.kernel_part.vector: {en: Vector, zh: Vector}
report.kernel_part.cube: {en: Cube, zh: Cube}
report.kernel_part.transfer: {en: transfers, zh: 搬运}
report.kernel_part.overlap: {en: missing overlap, zh: 流水未并行}

report.time_in.launch: {en: "{time} in launch", zh: "启动耗时 {time}"}
report.time_in.cores: {en: "{time} in idle cores", zh: "核空闲 {time}"}
report.time_in.scalar: {en: "{time} in Scalar", zh: "Scalar 耗时 {time}"}
report.time_in.vector: {en: "{time} in Vector", zh: "Vector 耗时 {time}"}
report.time_in.cube: {en: "{time} in Cube", zh: "Cube 耗时 {time}"}
report.time_in.transfer: {en: "{time} in transfers", zh: "搬运耗时 {time}"}
report.time_in.overlap: {en: "{time} without overlap", zh: "未并行 {time}"}

report.grounds.floor: {en: its floor, zh: 理论下限}
report.grounds.traffic: {en: the bytes moved, zh: 搬运量}
report.grounds.bandwidth: {en: the measured bandwidth, zh: 实测带宽}
report.grounds.idle-cores: {en: the idle cores, zh: 空闲的核}
report.grounds.pipes-in-turn: {en: pipes that take turns, zh: 各流水轮流工作}
report.grounds.scalar-work: {en: the scalar work, zh: Scalar 计算量}
report.grounds.counter: {en: a measured stall, zh: 实测的阻塞}
report.grounds.rate: {en: a faster rate, zh: 更高的运算速率}
report.grounds.published: {en: a published gain, zh: 公开案例的收益}
report.grounds.launch: {en: the cost of launches, zh: 启动开销}
report.grounds.removed-work: {en: the work that the fix removes, zh: 优化后可省去的计算}
report.grounds.idle-time: {en: the time spent waiting, zh: 等待时间}
report.grounds.estimate: {en: the rule's formula, zh: 规则中的公式}

report.basis.part: {en: "Part: {part}.", zh: "耗时类别：{part}。"}
report.basis.saving: {en: "Saving, from {grounds}: {arithmetic}.", zh: "收益依据（{grounds}）：{arithmetic}。"}
report.basis.calls: {en: "{arithmetic} a call, x {n} calls = {time}", zh: "每次 {arithmetic}，{n} 次共 {time}"}
report.basis.cut: {en: "{arithmetic}, limited to the time of all calls, {time}", zh: "{arithmetic}，以全部调用的实际耗时 {time} 为限"}
report.basis.rest: {en: "{arithmetic}; with {rest} from its other kernels, {time}", zh: "{arithmetic}；加上其余各项的 {rest}，合计 {time}"}
report.basis.none: {en: "The saving is unknown. More counters would not show it, so make the change and measure it.", zh: 收益无法估算，再采集其他计数器也无济于事，只能修改后实测。}
report.basis.needs: {en: "The saving is unknown without {data}.", zh: "缺少{data}，无法估算收益。"}
report.basis.doubt: {en: "It could be {level}, which is unknown without {data}.", zh: "其级别可能为{level}，需要{data}才能确认。"}

report.data.cost: {en: a declared cost, zh: 算子开销的声明}
report.data.roofline: {en: its shapes, zh: 算子的 Shape 信息}
report.data.blocks: {en: each core's counters, zh: 各核的计数器数据}
report.data.chip: {en: the chip's name, zh: 芯片型号}
report.data.peak: {en: the bandwidth of the chip's memory, zh: 芯片主存储器的峰值带宽}
report.data.group: {en: "the {name} metrics", zh: "指标组 {name} 的数据"}
report.data.declare: {en: "a kernel's cost, under cost-files in advisor.toml", zh: 在 advisor.toml 的 cost-files 中声明算子开销}
