# The parser's errors. In English, typer's own words are shown; these say what the Chinese means.
error.usage.see-help: {en: "Try '{command} -h' for help.", zh: "运行 '{command} --lang zh -h' 可查看帮助。"}
error.usage.no-such-option: {en: "there is no option {name}{hint}", zh: "没有 {name} 这个选项{hint}"}
error.usage.no-such-command: {en: "there is no command {word}{hint}", zh: "没有 {word} 这个命令{hint}"}
error.usage.missing-command: {en: "a command is missing.", zh: "缺少命令。"}
error.usage.missing: {en: "{name} is missing.", zh: "缺少必填参数 {name}。"}
error.usage.needs-value: {en: "{name} needs a value.", zh: "选项 {name} 后面需要一个值。"}
error.usage.takes-no-value: {en: "{name} takes no value.", zh: "选项 {name} 不接受值。"}
error.usage.extra-argument: {en: "there are too many arguments: {word}.", zh: "有多余的参数：{word}。"}
error.usage.not-a-choice: {en: "{name} cannot be {word}. Use one of {choices}.", zh: "{name} 不能取 {word}。可选值为 {choices}。"}
error.usage.out-of-range: {en: "{name} cannot be {word}. Its range is {range}.", zh: "{name} 不能取 {word}。取值范围为 {range}。"}
error.usage.not-a-number: {en: "{name} must be a whole number, not {word}.", zh: "{name} 必须是整数，而不是 {word}。"}
error.usage.unreadable: {en: "{name}: {word} cannot be read. Check its permissions.", zh: "{name}：无法读取 {word}。请检查访问权限。"}
error.usage.other: {en: "the command line is wrong: {english}", zh: "命令行有误：{english}"}
