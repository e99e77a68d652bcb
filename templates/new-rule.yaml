# yaml-language-server: $schema=rule.schema.json
version: 1
id: new-rule
scope: [kernel]
title: Stores take most of the kernel's time
params:
  busy: {value: 0.7, en: The least MTE3 ratio.}
applies: runs_on == 'ai_core'
when: limiting_pipe == 'mte3' and mte3_ratio >= busy
saving_us: on_core_us * (mte3_ratio - next_ratio)
max_severity: medium
message: MTE3 is busy {{ mte3_ratio | percent }} of {{ duration_us | duration }}.
why: The other pipes wait while results are written out.
fix: Collect results in UB and write them with fewer, larger `DataCopy` calls.
source: Our own threshold.
tests:
  - name: stores dominate
    given: {duration_us: 100, mte3_ratio: 0.9, vec_ratio: 0.3}
    fires: true
    severity: medium
    saving_us: 60
    says: 90%
  - name: loads dominate
    given: {duration_us: 100, mte3_ratio: 0.3, mte2_ratio: 0.9}
    fires: false
  - name: no pipe ratios
    given: {duration_us: 100}
    fires: unknown
