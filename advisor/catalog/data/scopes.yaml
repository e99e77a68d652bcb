# The tables that rules judge, in the order that reports show them.
# `Scope` in catalog/metrics.py describes each field and gives its default.
kernel:
  title: {en: Kernels, zh: 算子}
  meaning: {en: "An operator with one set of shapes, dtypes, formats and block count", zh: 形状、数据类型、格式和 Block 数都相同的算子}

core:
  title: {en: Cores, zh: 核}
  meaning: {en: "A core of a sample-based capture, or a block of `msprof op`", zh: sample-based 采集中的一个核，或 `msprof op` 中的一个 Block}

sequence:
  title: {en: Sequences, zh: 算子序列}
  meaning: {en: "A recurring chain of kernels, or a recurring gap", zh: 反复出现的一串算子或一段空闲}

family:
  title: {en: Operator families, zh: 算子类别}
  meaning: {en: "A class of operators, such as casts or copies", zh: 一类算子，例如类型转换或数据拷贝}

device:
  title: {en: Devices, zh: Device}
  meaning: {en: A device or rank in one capture, zh: 一次采集中的一个 Device 或 Rank}

change:
  title: {en: Changed kernels, zh: 发生变化的算子}
  meaning: {en: "A kernel, baseline against candidate", zh: 一个算子在基线与当前版本之间的变化}

cpu:
  title: {en: CPU reports, zh: CPU 报告}
  meaning: {en: A Kunpeng DevKit report, zh: 一份鲲鹏 DevKit 报告}

gpu:
  title: {en: GPUs, zh: GPU}
  meaning: {en: A GPU in a gpu-burn run or a CUDA-Z report, zh: gpu-burn 运行或 CUDA-Z 报告中的一块 GPU}
