"""What a time was taken on."""

import platform
import re
from pathlib import Path

import torch


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    processor = name[1] if name else platform.processor() or platform.machine()
    return f"{processor} ({torch.backends.cpu.get_cpu_capability()}), torch {torch.__version__}"
