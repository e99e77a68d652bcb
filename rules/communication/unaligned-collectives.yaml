id: unaligned-collectives
scope: device
title: {en: Packets that are not a multiple of 512 bytes move slowly, zh: 通信数据未按 512 字节对齐，传输变慢}
params:
  lost: {value: 0.01, en: The least share of the elapsed time that they lose., zh: 因未对齐而多花的时间占总时长比例的下限。}
  much: {value: 0.05, en: From this share it is `medium`., zh: 达到该比例时评为 `medium`。}
applies: present(unaligned_collective_us)
when: unaligned_collective_us / duration_us >= lost
saving_us:
  - {grounds: bandwidth, us: unaligned_collective_us}
severity: "'medium' if unaligned_collective_us >= much * duration_us else 'low'"
message:
  en: On {{ name }}, unaligned HCCS packets take {{ unaligned_collective_us | duration }} longer than aligned ones would.
  zh: "{{ name }} 上未对齐的 HCCS 数据包比对齐时多花 {{ unaligned_collective_us | duration }}。"
why:
  en: Copies between devices are fastest in whole blocks of 512 bytes. Only the time that such packets were measured to lose counts here.
  zh: Device 之间的拷贝按 512 字节整块进行时最快。这里只统计这些数据包实际多花的时间。
fix:
  - en: Pad the tensor or gradient bucket, so that each rank's part of it is a multiple of 512 bytes.
    zh: 对张量或梯度桶做补齐，使每个 Rank 分到的部分都是 512 字节的整数倍。
source: The alignment is msprof-analyze's. It reports two all-reduces of a public AlexNet step, whose unaligned packets lose under 0.1% of it.
seen_in: synthetic
tests:
  - {name: a tenth of the step, given: {name: rank 0, duration_us: 10000, unaligned_collective_us: 1000}, fires: true, severity: medium, saving_us: 1000, says: 1 ms}
  - {name: worth little, given: {duration_us: 136000, unaligned_collective_us: 20}, fires: false}
  - {name: no elapsed time, given: {unaligned_collective_us: 20}, fires: unknown}
