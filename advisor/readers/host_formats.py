"""Text that tools on the host print: Kunpeng DevKit, gpu-burn and CUDA-Z."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from advisor.model.capture import Capture, Reading
from advisor.readers.formats import cuda_z, devkit, gpu_burn
from advisor.readers.host_text import read_head
from advisor.support.errors import InputError

# The tool that can show a fault comes first, since it names a file that holds several.
_FORMATS: Final = {
    "gpu-burn": (gpu_burn.recognises, gpu_burn.read),
    "devkit": (devkit.recognises, devkit.read),
    "cuda-z": (cuda_z.recognises, cuda_z.read),
}
_JSON_OR_XML: Final = re.compile(r'\s*(?:\[\s*)?(?:\{\s*"|\[\s*")|<\?xml[^>]*>\s*<(?!!|html)')


def recognise(path: Path) -> str | None:
    """The tool whose output a file holds, judged by its start."""
    return next(iter(_tools_in(path)), None)


def read(capture: Capture) -> Iterator[Reading]:
    """Reads the output of every tool that the file holds, as a write-up may have several."""
    (path,) = capture.files
    for tool in _tools_in(path):
        yield from _FORMATS[tool][1](path)


def devkit_archive_error(path: Path) -> InputError:
    """For a .tar without a capture. The layout of DevKit's archives is not published."""
    return devkit.report_needed(path, "holds no capture that can be read", path.name)


def _tools_in(path: Path) -> list[str]:
    head = read_head(path)
    if _JSON_OR_XML.match(head):
        return []
    return [tool for tool, (recognises, _) in _FORMATS.items() if recognises(head)]
