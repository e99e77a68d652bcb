# What decides which steps of a fix are shown.
- group: identity
  scopes: [kernel]
  derived: true
  metrics:
    reader:
      unit: text
      values: [author, caller]
      formula: "'caller' if library_call else 'author'"
      en: "Whom its advice is for: the kernel's `author`, or the `caller` of a library's kernel."
      zh: 优化建议面向的对象：算子的开发者（`author`），或算子库的调用者（`caller`）。
