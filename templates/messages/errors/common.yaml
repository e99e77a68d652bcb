# Each error follows the name of the file or option at fault, and gives the cause and the way out.
error.at: {en: "{source}: {problem}", zh: "{source}：{problem}"}
error.text: {en: "{text}", zh: "{text}"}
error.missing:
  en: "does not exist. Check the path."
  zh: "不存在。请检查路径。"
error.unreadable:
  en: "cannot be read ({reason}). Check the path and its permissions."
  zh: "无法读取（{reason}）。请检查路径和访问权限。"
