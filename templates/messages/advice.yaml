advice.if-author: {en: If you wrote this kernel, zh: 如果该算子由你编写}
advice.if-caller: {en: If you only call this kernel, zh: 如果你只是调用该算子}
advice.for-author: {en: For the kernel's author, zh: 面向算子开发者}
advice.for-caller: {en: For a library's caller, zh: 面向算子库的调用者}
advice.for-torch_npu: {en: PyTorch, zh: PyTorch}
advice.for-mindspore: {en: MindSpore, zh: MindSpore}
advice.for-all: {en: For everyone, zh: 通用}
advice.on-chips: {en: "On {chips}", zh: "适用于 {chips}"}
advice.where: {en: "Where `{test}`", zh: "条件：`{test}`"}
advice.capture: {en: "capture with `{option}`", zh: "用 `{option}` 补采数据"}
advice.declare: {en: declare its bytes and operations under `cost-files`, zh: 在 `cost-files` 中声明其字节数和运算量}

note.grave-doubt:
  en: "The counters of {operator} suggest a serious fault ({rule}), but a healthy kernel can show the same values. To find out, {way}, or waive the finding."
  zh: "{operator} 的计数器像是严重问题（{rule}），但正常的算子也可能如此。请{way}以便确认，或豁免该问题。"
note.parameter-retired:
  en: "The rule {rule} no longer has the parameter `{name}`, so its setting does nothing. Remove it from the configuration."
  zh: "规则 {rule} 已不再有参数 `{name}`，该设置不起作用。请从配置中删除。"
