id: gpu-throughput-sag
scope: gpu
title: {en: The GPU slows down under load, zh: GPU 在持续负载下算力下降}
params:
  drop: {value: 0.1, en: It fires where the rate falls by at least this share., zh: 算力下降达到该比例时触发。}
  severe: {value: 0.25, en: From this share it is `high`., zh: 达到该比例时评为 `high`。}
  thermal_c: {value: 80, en: "From this temperature, in °C, the message points to heat.", zh: 温度达到该值（°C）时，消息会提示过热。}
applies: gpu_tool == 'gpu-burn' and not gpu_died
when: gpu_sag >= drop
severity: "'high' if gpu_sag >= severe else 'medium'"
always_gates: true
message:
  en: >-
    The rate fell by {{ gpu_sag | percent }}, from {{ gpu_opening_gflops | number }} to {{ gpu_closing_gflops | number }} Gflop/s.
    {%- if not gpu_mixed %}
    {%- if gpu_peak_c >= thermal_c %} At {{ gpu_peak_c | number }} °C, thermal throttling is the likely cause.{% endif %}
    {%- if gpu_peak_c < thermal_c %} It stayed at or under {{ gpu_peak_c | number }} °C, so suspect a power cap or another job.{% endif %}
    {%- endif %}
  zh: >-
    算力下降了 {{ gpu_sag | percent }}，从 {{ gpu_opening_gflops | number }} 降至 {{ gpu_closing_gflops | number }} Gflop/s。
    {%- if not gpu_mixed %}
    {%- if gpu_peak_c >= thermal_c %}温度达到 {{ gpu_peak_c | number }} °C，很可能是过热降频。{% endif %}
    {%- if gpu_peak_c < thermal_c %}温度最高只有 {{ gpu_peak_c | number }} °C，请排查功耗上限或其他任务。{% endif %}
    {%- endif %}
why:
  en: A healthy card settles a few percent below its opening rate as it warms up. One that loses much more makes every long benchmark on it too slow. Medians are compared, because single samples vary widely.
  zh: 正常的显卡升温后，算力只比初段低几个百分点。下降过多的显卡会使其上所有长时间测试的结果偏慢。单个样本波动很大，因此比较的是中位数。
fix:
  en: Read the throttle reasons in `nvidia-smi -q -d PERFORMANCE` during a run, and fix the cooling or the power limit that it names.
  zh: 在运行期间查看 `nvidia-smi -q -d PERFORMANCE` 中的降频原因，并据此改善散热或调整功耗上限。
source: Ours. In the 18-hour logs of chuanli11/gpu-burn, healthy cards settle up to 4.5% below their opening rate.
seen_in: synthetic
tests:
  - {name: thermal, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_mixed: false, gpu_samples: 50, gpu_opening_gflops: 10000, gpu_closing_gflops: 8500, gpu_peak_c: 88}, fires: true, severity: medium, says: thermal}
  - {name: a quarter lost while cool, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_mixed: false, gpu_samples: 6, gpu_opening_gflops: 10000, gpu_closing_gflops: 7500, gpu_peak_c: 60}, fires: true, severity: high, says: power cap}
  - {name: at the threshold, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_samples: 50, gpu_opening_gflops: 10000, gpu_closing_gflops: 9000}, fires: true}
  - {name: settling, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_samples: 50, gpu_opening_gflops: 10000, gpu_closing_gflops: 9550}, fires: false}
  - {name: too few samples, given: {gpu_tool: gpu-burn, gpu_died: false, gpu_samples: 5, gpu_opening_gflops: 10000, gpu_closing_gflops: 5000}, fires: unknown}
