# Suites, and the baseline files that hold them.
note.case-missing:
  en: "The baseline has this case, and this run does not. Run it again, or accept its removal with a new baseline."
  zh: "基线中有该用例，本次运行中却没有。请重新运行；如果是有意删除，请重新生成基线。"
note.case-baseline-unreadable:
  en: "The baseline of this case could not be read, so a slowdown would not show. Save it again with `advisor baseline --update`."
  zh: "该用例的基线无法读取，因此看不出是否变慢。请用 `advisor baseline --update` 重新保存。"
note.baseline-no-suite:
  en: "The baseline has a run that lies in no named folder, and no case of this suite matches it. Save the whole suite with `advisor baseline`."
  zh: "基线中有一次运行不属于任何命名目录，与本用例集的用例都对应不上。请用 `advisor baseline` 保存整个用例集。"
note.cases-all-new:
  en: "No case has the same name on both sides: this run has {new}, and the baseline {old}. Give the suite's top folder on both, and select with --case."
  zh: "两侧没有同名的用例：本次运行有 {new}，基线有 {old}。请在两侧都指定用例集的顶层目录，再用 --case 选择。"
note.cases-dropped:
  en: "The file had cases that this run lacks, and they are dropped: {cases}. --update would have kept them."
  zh: "原文件中有本次运行没有的用例，现已删除：{cases}。加 --update 可保留它们。"
note.baseline-outdated:
  en: "{subject} is {speedup} times as fast as its baseline, so the gate would not notice if it lost that again. Keep the gain: `{command}`"
  zh: "{subject} 的速度已是基线的 {speedup} 倍，日后即使退回原样，门禁也不会察觉。请更新基线以保住收益：`{command}`"

saved.run: {en: "Wrote {file}", zh: "已写入 {file}"}
saved.suite: {en: "Wrote {file} (cases: {count})", zh: "已写入 {file}（{count} 个用例）"}
saved.update:
  en: "Wrote {file} (cases replaced: {replaced}, added: {added}, kept: {kept})"
  zh: "已写入 {file}（替换 {replaced} 个用例，新增 {added} 个，保留 {kept} 个）"
