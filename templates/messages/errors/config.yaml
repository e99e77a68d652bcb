# Configuration files.
error.the-working-directory: {en: the working directory, zh: 当前目录}
error.folder-gone: {en: "no longer exists. Change to another folder.", zh: "已不存在。请切换到其他目录。"}
error.config-too-large:
  en: "is larger than 1 MiB. Split it, and join the parts with `extend`."
  zh: "超过 1 MiB。请拆分文件，再用 `extend` 连接。"
error.config-too-many-values:
  en: "holds more than {most:,} values. Join some with a glob."
  zh: "包含超过 {most:,} 个值。请用通配符合并一部分。"
error.config-too-deep: {en: "is nested too deeply. Flatten it.", zh: "嵌套过深。请减少嵌套。"}
error.config-not-utf-8:
  en: "is not UTF-8, as TOML must be. Save it as UTF-8."
  zh: "不是 UTF-8 编码，而 TOML 必须使用 UTF-8。请另存为 UTF-8。"
error.config-syntax: {en: "is not valid TOML: {reason}.", zh: "不是有效的 TOML：{reason}。"}
error.config-no-table:
  en: "has no [tool.advisor] table. Add one, or use advisor.toml."
  zh: "没有 [tool.advisor] 表。请添加该表，或改用 advisor.toml。"
error.config-misspelt-table:
  en: "[{table}] is not read; did you mean [tool.advisor]?"
  zh: "[{table}] 不会被读取；是否应为 [tool.advisor]？"
error.config-blank-text:
  en: "`{key}` is empty, or holds a NUL character. Correct it, or remove it."
  zh: "`{key}` 为空或含有 NUL 字符。请改正或删除。"
error.extend-missing:
  en: "`extend` names {parent}, which is not a file. Check the path."
  zh: "`extend` 指向的 {parent} 不是文件。请检查路径。"
error.extend-circle:
  en: "`extend` forms a loop back to {parent}. Remove one `extend`."
  zh: "`extend` 形成循环，又回到了 {parent}。请删除其中一个 `extend`。"
error.extend-too-long:
  en: "`extend` chains more than {most} files. Merge some."
  zh: "`extend` 串联了超过 {most} 个文件。请合并一部分。"

# Settings, from a file or from options.
error.unknown-option:
  en: "is not an option{hint} The options are {known}."
  zh: "不是有效的选项{hint}可用的选项有 {known}。"
error.empty-value: {en: "is empty. Is a variable not set?", zh: "为空。是否有变量未设置？"}
error.no-paths: {en: "none was given. Name a capture.", zh: "没有给出路径。请指定采集数据。"}
error.budget-limit:
  en: "`{key}`: in the budget `{limit}`: {problem}"
  zh: "`{key}`：预算 `{limit}` 有误：{problem}"
error.waiver-without-reason:
  en: "`{key}`: the waiver of `{rule}` needs a reason."
  zh: "`{key}`：对 `{rule}` 的豁免必须写明理由。"
error.source-root-missing:
  en: "is not a folder. Set --source-root, or source-root in the configuration, to the folder with your kernels' code."
  zh: "不是文件夹。请用 --source-root 或配置项 source-root 指定算子源码所在的文件夹。"
