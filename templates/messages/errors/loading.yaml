error.own-baseline:
  en: "is both the baseline and the run to check: both sides hold {file}. Give the earlier run, or a file that `advisor baseline` wrote from it."
  zh: "被指定为基线，但它就是当前版本：两侧都包含 {file}。请提供较早的那次运行，或由 `advisor baseline` 据此生成的文件。"
error.several-runs:
  en: "holds several runs, and the code may have changed between them. Name one, or add --latest for the newest or --repeats to pool them. If its folders are different benchmarks, add --suite."
  zh: "包含多次运行，期间代码可能有改动。请指定其中一次，或加 --latest 取最新一次，或加 --repeats 合并统计。如果各目录是不同的用例，请加 --suite。"
error.everything-excluded:
  en: "leaves no kernel in {path}. Exclude less."
  zh: "排除后 {path} 中不剩任何算子。请缩小排除范围。"
error.no-launch-in-steps:
  en: "holds no kernel launch to check. Pick other steps."
  zh: "没有可分析的算子执行。请选择其他 step。"
error.worker-lost:
  en: "was not read: the worker that was reading it stopped. Check that it has enough memory, and run again."
  zh: "读取它的工作进程已退出。请确认内存充足后重新运行。"
error.worker-failed:
  en: "a worker failed: {reason}. The scheduler and every worker need this version of advisor."
  zh: "有 Worker 出错：{reason}。调度器和所有 Worker 都需要安装同一版本的 advisor。"
error.no-dask:
  en: 'needs Dask, which is not installed. Install the extra, from the checkout: pip install ".[dask]"'
  zh: '需要 Dask，但尚未安装。请在源码目录中运行：pip install ".[dask]"'
error.no-scheduler:
  en: "no scheduler answers. Start `dask scheduler`, and give the address that it prints."
  zh: "调度器没有响应。请启动 `dask scheduler`，并传入它打印的地址。"
