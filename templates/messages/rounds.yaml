# Several runs of the same work. These sentences stand beside the verdict.
note.round-newest-first:
  en: "The newest of {count} runs, {newest}, is shown first; every run counts."
  zh: "共 {count} 次运行，最新的 {newest} 排在最前；每次运行都计入结论。"
note.round-newest-decides:
  en: "The newest of {count} runs, {newest}, decides."
  zh: "共 {count} 次运行，结论由最新的 {newest} 决定。"
note.round-older-decides:
  en: "The newest of {count} runs, {newest}, has no finding that fails. An older run decides: {run}, with {rule}. Add --latest to check only the newest."
  zh: "共 {count} 次运行，最新的 {newest} 没有达到门禁级别的问题。结论由较早的运行决定：{run}，问题为 {rule}。加 --latest 可只检查最新一次。"
