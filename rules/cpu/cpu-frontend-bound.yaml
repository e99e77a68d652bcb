id: cpu-frontend-bound
scope: cpu
title: {en: The CPU waits for instructions or runs the wrong ones, zh: CPU 前端受限或错误推测过多}
params:
  bound: {value: 0.15, en: Front-end bound or badly speculated slots must be above this share., zh: Frontend Bound 或 Bad Speculation 须高于该比例。}
  severe: {value: 0.3, en: Above this share the finding is one level higher., zh: 高于该比例时问题提高一级。}
  tie: {value: 0.8, en: It must be at least this share of the largest stall., zh: 须不低于最大停顿项的该比例。}
let:
  stall: max(cpu_frontend_bound, cpu_bad_speculation)
when: stall > bound and stall >= tie * cpu_largest_stall
severity:
  - {level: medium, when: stall > severe and not cpu_doubtful}
  - {level: low, when: stall > severe or not cpu_doubtful}
  - {level: info}
message:
  en: >-
    The front end leaves {{ cpu_frontend_bound | percent }} of the pipeline slots empty, and bad speculation wastes {{ cpu_bad_speculation | percent }}.
    {%- if cpu_shared %} The figures include other processes.{% endif %}
  zh: >-
    前端供给不足使 {{ cpu_frontend_bound | percent }} 的流水线槽位空闲，错误推测浪费了 {{ cpu_bad_speculation | percent }}。
    {%- if cpu_shared %}数据中包含其他进程。{% endif %}
why:
  en: Hot code that is spread over many pages misses the instruction cache, and each mispredicted branch throws away the work behind it. A program's start-up has much of both, so a short run overstates them.
  zh: 热点代码分散会造成指令缓存缺失，而每次分支预测错误都会丢弃其后已做的工作。程序启动阶段两者都很多，因此运行时间短时数值会偏高。
fix:
  en: |
    Rebuild with profile-guided optimisation, which packs the hot code together and lays out its branches.

    For bad speculation, replace branches that depend on the data with selects or predicated SVE.
  zh: |
    使用反馈优化（PGO）重新编译，使热点代码集中排布并优化分支布局。

    对于错误推测，可用条件选择或带谓词的 SVE 指令代替依赖数据的分支。
source: The limit is toplev's (andikleen/pmu-tools, skl_client_ratios.py), which was set for Intel cores. Those for medium and a tie are ours.
seen_in: published
tests:
  - {name: the front end, given: {cpu_frontend_bound: 0.4, cpu_bad_speculation: 0.05, cpu_backend_bound: 0.2}, fires: true, severity: medium, says: 40%}
  - {name: speculation, given: {cpu_frontend_bound: 0.05, cpu_bad_speculation: 0.2, cpu_backend_bound: 0.15}, fires: true, severity: low}
  - {name: the back end leads, given: {cpu_frontend_bound: 0.16, cpu_bad_speculation: 0.02, cpu_backend_bound: 0.6}, fires: false}
  - {name: at the threshold, given: {cpu_frontend_bound: 0.15, cpu_bad_speculation: 0.15}, fires: false}
  - {name: no top-down tree, given: {cpu_sme: 0}, fires: unknown}
