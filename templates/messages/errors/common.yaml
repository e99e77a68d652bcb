# Each error follows the name of the file or option at fault, and gives the cause and the way out.
error.at: {en: "{source}: {problem}", zh: "{source}：{problem}"}
error.prefix: {en: "error: {text}", zh: "错误：{text}"}
error.text: {en: "{text}", zh: "{text}"}
error.missing:
  en: "does not exist. Check the path."
  zh: "不存在。请检查路径。"
error.unreadable:
  en: "cannot be read ({reason}). Check the path and its permissions."
  zh: "无法读取（{reason}）。请检查路径和访问权限。"
error.unwritable:
  en: "cannot be written ({reason}). Choose a writable place with free space."
  zh: "无法写入（{reason}）。请选择可写且空间充足的位置。"
error.no-scratch-space:
  en: "cannot hold the unpacked or piped input ({reason}). Set TMPDIR to a writable folder with free space."
  zh: "无法存放解压或经管道传入的数据（{reason}）。请把 TMPDIR 设为可写且空间充足的目录。"
