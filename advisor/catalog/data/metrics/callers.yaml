# Who launched a kernel. A trace or a database has them beside the launches.
- group: callers
  scopes: [kernel, sequence, idle, collective, caller]
  derived: true
  metrics:
    framework_operator: {unit: text, en: "The operator of its costliest caller, such as `aten::addmm`. Without a framework, the call of AscendCL.", zh: 耗时最多的调用方所用的框架算子，例如 `aten::addmm`；没有框架时为 AscendCL 接口。}
    module: {unit: text, en: "That caller's innermost module, such as `Linear_0`. `Linear_*` stands for several.", zh: 该调用方所在的最内层模块，例如 `Linear_0`；`Linear_*` 表示多个实例。}
    caller_line: {unit: text, en: "That caller's first line of user code, such as `train.py:54`.", zh: 该调用方在用户代码中最内层的一行，例如 `train.py:54`。}
    of_scope: {unit: text, scopes: [caller], en: The scope of the row that it called., zh: 被调用的那一行所属的范围。}
    of_key: {unit: text, scopes: [caller], en: That row's `key`., zh: 被调用的那一行的 `key`。}

- group: timeline
  scopes: [sequence]
  derived: true
  metrics:
    chain_operators: {unit: count, en: The different operators in an optimizer's step., zh: 优化器一次更新中不同算子的个数。}
    chain_idle_us: {unit: us, en: The time between the kernels of an optimizer's step., zh: 优化器一次更新中各算子之间的间隔时间。}
