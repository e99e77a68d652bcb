note.chip-unknown:
  en: "The capture does not name its chip, so no kernel has a floor. Name it with --soc."
  zh: "无法从采集数据确定芯片型号，因此所有算子都没有理论下限。请用 --soc 指定。"
note.peak-unknown:
  en: "The memory bandwidth of {chip} is not known, so no kernel has a target time. Give it as chip.dram_gb_per_s in the configuration."
  zh: "{chip} 的主存储器带宽未知，因此所有算子都没有目标耗时。请在配置中设置 chip.dram_gb_per_s。"
