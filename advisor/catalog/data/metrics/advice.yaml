# Who reads a kernel's advice. Only a name that starts with aclnn proves a library call: in graph mode a
# library's kernel has the plain name of its operator, and so has a user's own version of that operator.
- group: roofline
  scopes: [kernel]
  derived: true
  metrics:
    vendor_style:
      unit: flag
      internal: true
      trait: {capitalised: true, operators: te_* paged_attention_* unpad_* pp_matmul_*}
      en: Its operator is spelt as the vendor spells its own, in CANN and in ATB.
      zh: 其算子名的写法与 CANN、ATB 的内置算子相同。
    named_like_library:
      unit: flag
      internal: true
      formula: surely(vendor_style and not matches(operator, '*custom*') and not surely(matches(name, 'aclnn*')))
      en: Its name has the form that the vendor's operators have, though it is no aclnn call.
      zh: 其名称与内置算子的命名方式相同，但不是 aclnn 调用。
    reader:
      unit: text
      values: [author, caller]
      formula: "'caller' if library_call or surely(named_like_library and whole_model) else 'author'"
      en: "Whom its advice is for: the kernel's `author`, or the `caller` of a library's kernel."
      zh: 优化建议面向的对象：算子的开发者（`author`），或算子库的调用者（`caller`）。
    reader_in_doubt:
      unit: flag
      formula: named_like_library and not library_call and possibly(not whole_model or family == 'unknown')
      en: Its name fits a library's kernel as well as a user's own, so its advice addresses both readers.
      zh: 从名称无法判断是内置算子还是自定义算子，因此建议同时面向两类读者。
