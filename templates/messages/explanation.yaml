report.explain.fails: {en: "This operator fails the gate: {finding}.", zh: "该算子未通过门禁：{finding}。"}
report.explain.problem: {en: "This operator's main finding: {finding}.", zh: "该算子的首要问题：{finding}。"}
report.explain.info: {en: "No problem was found in this operator. For information: {finding}.", zh: "未发现该算子有问题。提示：{finding}。"}
report.explain.no_finding: {en: No problem was found in this operator., zh: 未发现该算子有问题。}
report.explain.parts: {en: Time of one call, zh: 单次耗时构成}
report.explain.near: {en: Nearly fired, zh: 接近触发}
report.explain.missing: {en: Missing data, zh: 缺少数据}
report.explain.others: {en: Other rules, zh: 其余规则}
report.explain.tally: {en: "{n} {what}", zh: "{what} {n} 条"}
report.explain.only_here: {en: Also fired here, zh: 此处另外触发}
report.explain.not_here: {en: Did not fire here, zh: 此处未触发}
report.explain.no_difference: {en: The same rules fired as on the operator's costliest kernel., zh: 触发的规则与该算子耗时最长的 Shape 相同。}
report.explain.more:
  en: "To see why one rule did not fire, add --select RULE. For all rules and metrics, add -o report.html or --format markdown."
  zh: "加上 --select RULE 可查看某条规则未触发的原因；加上 -o report.html 或 --format markdown 可查看全部规则和指标。"
