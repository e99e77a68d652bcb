"""The folders, file names and records of msprof, torch_npu and MindSpore."""
