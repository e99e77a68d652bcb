id: operator-compilation
scope: idle
title: {en: The device waits while operators compile, zh: Device 在等待算子在线编译}
params:
  much: {value: 0.05, en: The least share of the elapsed time that the device is idle for this cause., zh: 该原因造成的空闲占总时长比例的下限。}
  grave: {value: 0.1, en: "The share from which it is `medium`, in a model whose steps are marked or found.", zh: 整网已标记或识别出 Step 时，达到该比例评为 `medium`。}
applies: idle_cause in ['compile', 'compile_path'] and idle_matters
when: cause_share >= much and total_us > 0
saving_us:
  - grounds: idle-time
    us: duration_us
severity: "'medium' if surely(whole_model and runs_steps and cause_share >= grave) else 'low'"
explains: [long-stall, host-bound]
message:
  en: >-
    {% if suspected %}The device idles for {{ duration_us | duration }} before the first launch of each of {{ calls | number }} kernels,
    {{ share | percent }} of the time. That suggests that each is compiled when it is first called.
    {% elif idle_cause == 'compile' %}Compilation leaves the device idle for {{ cause_share | percent }} of the time.
    {% else %}Launches through aclopCompileAndExecute, which is slow even with nothing to compile, leave the device idle for
    {{ cause_share | percent }} of the time.{% endif %}
    {% if framework_operator %}Of that, {{ total_us | duration }} are in {{ framework_operator }}{% if caller_line %} at {{ caller_line }}{% endif %}.{% endif %}
  zh: >-
    {% if suspected %}有 {{ calls | number }} 个算子在首次执行之前，Device 平均空闲 {{ duration_us | duration }}，合计占总时长的
    {{ share | percent }}，很可能是首次调用时在线编译。{% elif idle_cause == 'compile' %}在线编译使 Device 有 {{ cause_share | percent }}
    的时间空闲。{% else %}经 aclopCompileAndExecute 下发的算子即使无需编译也较慢，使 Device 有 {{ cause_share | percent }}
    的时间空闲。{% endif %}{% if framework_operator %}其中 {{ total_us | duration }} 来自 {{ framework_operator }}{% if caller_line %}（{{ caller_line }}）{% endif %}。{% endif %}
why:
  en: >-
    With just-in-time compilation, each new operator and shape is compiled on the host while the device waits. If shapes keep changing,
    that never ends. If they do not, the capture holds the warm-up and says little about later steps.
  zh: 开启在线编译时，每遇到新的算子或 Shape 都要在 Host 上编译，Device 只能等待。Shape 不断变化时编译就不会停止；Shape 固定时，说明采到的是预热阶段，不能代表之后的 Step。
fix:
  - framework: torch_npu
    en: "In PyTorch, use the prebuilt kernels: `torch.npu.set_compile_mode(jit_compile=False)`. That needs CANN's kernels package for your chip."
    zh: 在 PyTorch 中，用 `torch.npu.set_compile_mode(jit_compile=False)` 改用预编译的二进制算子；需要已安装对应芯片的 CANN kernels 包。
  - framework: torch_npu
    needs: [allow_internal_format]
    en: Set `torch.npu.config.allow_internal_format = False` too, since tensors in an internal format take the compiling path.
    zh: 同时设置 `torch.npu.config.allow_internal_format = False`，因为私有格式的张量仍会走在线编译的路径。
  - en: Run every shape once before you measure, and pad inputs to a few fixed shapes.
    zh: 测量之前先把每种 Shape 运行一遍，并把输入补齐到少数几种固定的 Shape。
source: The thresholds are ours. msprof-analyze warns from 20 calls of aclopCompileAndExecute, whatever they cost.
seen_in: published
tests:
  - {name: a pause before each new kernel, given: {idle_cause: compile, suspected: true, calls: 60, total_us: 28200000, duration_us: 470000, share: 0.99, cause_share: 0.99, profile_operators: 69}, fires: true, severity: low, saving_us: 28200000, says: suggests}
  - {name: new shapes in every step, given: {idle_cause: compile, framework_operator: "aten::conv2d", calls: 4, total_us: 2000000, duration_us: 500000, share: 0.8, cause_share: 0.8, steps: 4, profile_operators: 20}, fires: true, severity: medium, says: "aten::conv2d"}
  - {name: the old launch path, given: {idle_cause: compile_path, calls: 11, total_us: 4400, duration_us: 400, share: 0.08, cause_share: 0.08, steps: 4, profile_operators: 20}, fires: true, severity: low, says: aclopCompileAndExecute}
  - {name: a warm cache, given: {idle_cause: compile, calls: 19, total_us: 100, cause_share: 0.001, steps: 4, profile_operators: 20}, fires: false}
  - {name: no share, given: {idle_cause: compile, total_us: 600, steps: 4, profile_operators: 20}, fires: unknown}
