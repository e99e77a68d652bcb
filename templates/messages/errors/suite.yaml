error.case-unmatched:
  en: "matches no case in {path}. A case is named by its folder below that path, such as add/b32."
  zh: "在 {path} 中没有匹配到任何用例。用例名是它在该路径下的目录，例如 add/b32。"
error.case-empty:
  en: "its folder holds no capture. Run the case again, or remove the folder."
  zh: "该目录中没有采集数据。请重新运行该用例，或删除该目录。"
error.update-without-baseline:
  en: "is not a baseline file, so --update has no cases to keep. Restore the file, or write it without --update."
  zh: "不是基线文件，--update 没有可保留的用例。请恢复该文件，或去掉 --update 重新生成。"
error.update-without-cases:
  en: "holds one run and no cases, so --update does not know what to keep. Save the whole suite without --update."
  zh: "只包含一次运行而没有用例，--update 无法判断该保留什么。请去掉 --update，保存整个用例集。"
error.update-from-inner-folder:
  en: "has no case under a name of the baseline, which has {cases}. Give the suite's top folder and select with --case, or write another file."
  zh: "其中的用例与基线都不同名，基线中有 {cases}。请指定用例集的顶层目录并用 --case 选择，或写入另一个文件。"
error.cases-would-be-lost:
  en: "has cases that --case leaves out, and they would be lost: {cases}. Add --update to keep them, or write another file."
  zh: "包含未被 --case 选中的用例，覆盖后会丢失：{cases}。请加 --update 保留它们，或写入另一个文件。"
error.update-with-nothing:
  en: "has no readable capture of {case}, so the baseline is left as it was. Run that case again, or select the others with --case and --update."
  zh: "中没有 {case} 的可读采集数据，基线保持不变。请重新运行该用例，或用 --case 和 --update 只更新其他用例。"
error.update-with-damage:
  en: "has a damaged capture of {case}, so the baseline is left as it was. {cause}"
  zh: "中 {case} 的采集数据不完整，基线保持不变。{cause}"
error.baseline-of-one-case:
  en: "holds only {case}, and this run has {cases}: the others would not be checked. Save them all with `advisor baseline --suite`, or give the one folder to check."
  zh: "只包含 {case}，而本次运行有 {cases}，其余的将得不到检查。请用 `advisor baseline --suite` 全部保存，或只指定要检查的那个目录。"
error.part-of-a-case:
  en: "gives {part}, which is only a part of the baseline's case {case}. Run and select the whole case."
  zh: "中的 {part} 只是基线用例 {case} 的一部分。请运行并选择整个用例。"
error.baseline-of-other-folder:
  en: "was not made from the same top folder, so it has no case named {cases}. Give the suite's top folder on both sides, or save it with `advisor baseline`."
  zh: "不是从同一层顶层目录生成的，因此没有名为 {cases} 的用例。请在两侧都指定用例集的顶层目录，或用 `advisor baseline` 重新保存。"
error.no-readable-case:
  en: "has no readable capture of {cases}. `advisor check` with the same options shows why."
  zh: "中没有 {cases} 的可读采集数据。用相同的选项运行 `advisor check` 可查看原因。"
error.case-several-runs:
  en: "holds several runs, and the code may have changed between them. Keep only one in the case's folder, or add --latest for the newest or --repeats to combine them. To do that in every command, put runs = \"latest\" or runs = \"repeats\" in advisor.toml."
  zh: "包含多次运行，期间代码可能有改动。请在该用例的目录中只保留一次运行，或加 --latest 取最新一次，或加 --repeats 合并统计。若要对每条命令都生效，可在 advisor.toml 中写入 runs = \"latest\" 或 runs = \"repeats\"。"
