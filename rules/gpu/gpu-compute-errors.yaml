id: gpu-compute-errors
scope: gpu
title: {en: The GPU computed wrong results, zh: GPU 计算结果错误}
applies: gpu_tool == 'gpu-burn' and not gpu_died
when: gpu_errors > 0 or gpu_verdict == 'FAULTY'
severity: high
always_gates: true
message:
  en: >-
    {% if gpu_errors > 0 %}At least {{ gpu_errors | number }} values differed between repeats of one matrix product.
    {%- if gpu_verdict == 'OK' %} gpu-burn's verdict of OK misses them.{% endif %}
    {%- else %}gpu-burn's verdict is FAULTY. The records with the errors are not in this log.{% endif %}
  zh: >-
    {% if gpu_errors > 0 %}重复计算同一矩阵乘时，至少有 {{ gpu_errors | number }} 个结果不一致。
    {%- if gpu_verdict == 'OK' %}gpu-burn 给出的 OK 结论遗漏了这些错误。{% endif %}
    {%- else %}gpu-burn 的结论为 FAULTY，出错的记录不在本日志中。{% endif %}
why:
  en: The same product must give the same result every time. A card that miscomputes corrupts training silently, and gpu-burn still exits 0. Versions before December 2022 can even print OK after errors in the last tenth of the run.
  zh: 同一矩阵乘每次都应得到相同的结果。算错的显卡会在不知不觉中破坏训练，而 gpu-burn 的退出码仍然是 0。2022 年 12 月之前的版本甚至会在最后一段出错后仍输出 OK。
fix:
  en: |
    Take the card out of service, and test it again at stock clocks.

    Look at `nvidia-smi -q -d ECC` and at Xid messages in the kernel log. If the errors come back although power and cooling are good, replace it.
  zh: |
    停用该显卡，恢复默认频率后重新测试。

    查看 `nvidia-smi -q -d ECC` 和内核日志中的 Xid 信息。若供电和散热正常而错误依旧，请更换显卡。
source: gpu-burn's own comparison (wilicc/gpu-burn).
seen_in: real
tests:
  - {name: a warning in a cut log, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_errors: 24433}, fires: true, severity: high, says: "24,433"}
  - {name: errors behind an OK, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_errors: 3, gpu_verdict: OK}, fires: true, says: misses them}
  - {name: only the verdict, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_errors: 0, gpu_verdict: FAULTY}, fires: true, says: FAULTY}
  - {name: healthy, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_errors: 0, gpu_verdict: OK}, fires: false}
  - {name: a dead worker's count is garbage, given: {gpu_tool: gpu-burn, gpu_died: true, gpu_verdict: FAULTY}, fires: false}
  - {name: no verdict, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_errors: 0}, fires: unknown}
