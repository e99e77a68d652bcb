id: gpu-worker-died
scope: gpu
title: {en: A gpu-burn worker died or never started, zh: gpu-burn 工作进程退出或未能启动}
applies: gpu_tool == 'gpu-burn'
when: gpu_died or gpu_suspects > 0
severity: high
explains: [gpu-no-work, gpu-stalled]
always_gates: true
message:
  en: >-
    {% if not gpu_died and gpu_suspects > 1 %}A worker failed on one of {{ gpu_suspects | number }} GPUs, from this one on; the log does not say which.
    {%- else %}The worker {% if gpu_died %}died{% else %}failed{% endif %}
    {% if gpu_products > 0 %}after {{ gpu_products | number }} matrix products{% else %}before the log shows any work{% endif %}.
    {%- endif %}
    {%- if gpu_failure %} gpu-burn said: {{ gpu_failure }}{% endif %}
  zh: >-
    {% if not gpu_died and gpu_suspects > 1 %}从这一块起的 {{ gpu_suspects | number }} 块 GPU 中有工作进程失败，但日志未指明是哪一块。
    {%- else %}工作进程{% if gpu_died %}已退出{% else %}失败{% endif %}；
    {%- if gpu_products > 0 %}该 GPU 完成了 {{ gpu_products | number }} 次矩阵乘{% else %}日志中没有该 GPU 的任何计算记录{% endif %}。
    {%- endif %}
    {%- if gpu_failure %}gpu-burn 的输出：{{ gpu_failure }}{% endif %}
why:
  en: The GPU was not tested to the end. A failure before any work usually means that the build does not fit the driver or the card. A later failure points to the hardware, such as a card that dropped off the bus.
  zh: 该 GPU 没有完成测试。尚未计算就退出，通常是编译目标与驱动或显卡不匹配；运行中途退出则多为硬件问题，例如显卡掉线。
fix:
  en: If it did no work, rebuild gpu-burn for this card (`make COMPUTE=...`) and free its memory; otherwise look for Xid messages in the kernel log and check power and cooling.
  zh: 若尚未开始计算，请针对该显卡重新编译 gpu-burn（`make COMPUTE=...`）并释放显存；否则请查看内核日志中的 Xid 信息，并检查供电和散热。
source: gpu-burn's own marks and messages (wilicc/gpu-burn).
seen_in: real
tests:
  - {name: died at the start, given: {gpu_tool: gpu-burn, gpu_died: true, gpu_products: 0, gpu_failure: No CUDA devices}, fires: true, severity: high, says: No CUDA devices}
  - {name: died under load, given: {gpu_tool: gpu-burn, gpu_died: true, gpu_products: 5200}, fires: true, says: "after 5,200"}
  - {name: a message without a mark, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_suspects: 8, gpu_products: 0, gpu_failure: No CUDA devices}, fires: true, says: does not say which}
  - {name: healthy, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_suspects: 0, gpu_products: 5200}, fires: false}
  - {name: no data, given: {gpu_tool: gpu-burn}, fires: unknown}
