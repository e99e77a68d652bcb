id: gpu-hot
scope: gpu
title: {en: The GPU runs hot, zh: GPU 温度过高}
params:
  hot_c: {value: 85, en: "It fires from this temperature, in °C.", zh: 温度达到该值（°C）时触发。}
  severe_c: {value: 90, en: From this temperature it is `medium`., zh: 温度达到该值时评为 `medium`。}
  above_peers_c: {value: 15, en: It also fires from this many degrees above the GPU's peers., zh: 比同型号 GPU 高出该度数时也会触发。}
applies: gpu_tool == 'gpu-burn' and not gpu_partial
when: gpu_peak_c >= hot_c or (present(gpu_peer_c) and gpu_above_peers_c >= above_peers_c)
severity: "'medium' if gpu_peak_c >= severe_c else 'low'"
always_gates: true
message:
  en: >-
    {% if gpu_mixed %}The {{ gpu_model }}{% else %}It{% endif %} reached {{ gpu_peak_c | number }} °C
    {%- if gpu_above_peers_c >= above_peers_c %}, {{ gpu_above_peers_c | number }} °C more than the other GPUs of its model{% endif %}.
  zh: >-
    {% if gpu_mixed %}{{ gpu_model }} 的{% endif %}最高温度达到 {{ gpu_peak_c | number }} °C
    {%- if gpu_above_peers_c >= above_peers_c %}，比同型号的其他 GPU 高 {{ gpu_above_peers_c | number }} °C{% endif %}。
why:
  en: A card near its limit lowers its clock, and one far hotter than others of its model has a cooling problem of its own. Limits vary by model, and `nvidia-smi -q -d TEMPERATURE` prints them.
  zh: 接近温度上限的显卡会降频；明显比同型号显卡更热，说明它自身的散热有问题。各型号的上限不同，可用 `nvidia-smi -q -d TEMPERATURE` 查看。
fix:
  en: Check its fan, its heat sink and the air that reaches it.
  zh: 检查该显卡的风扇、散热片和进风情况。
source: Ours.
seen_in: real
tests:
  - {name: very hot, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: false, gpu_peak_c: 90}, fires: true, severity: medium, says: 90 °C}
  - {name: at the threshold, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: false, gpu_peak_c: 85}, fires: true, severity: low}
  - {name: hotter than its twin, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: false, gpu_peak_c: 83, gpu_peer_c: 63}, fires: true, severity: low, says: 20 °C more}
  - {name: warm and alone, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: false, gpu_peak_c: 84}, fires: false}
  - {name: one GPU of several was tested, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: true}, fires: false}
  - {name: no temperatures, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_partial: false}, fires: unknown}
