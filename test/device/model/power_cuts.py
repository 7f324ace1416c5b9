"""Cuts the power in each of a boot's operations on flash, and then boots twice more.

usage: power_cuts.py FIRMWARE.bin BOOTS

The image first boots BOOTS times. It prints what those sent, what the two sent after each cut, and
the flash after a boot with no cut, as JSON.
"""

import json
import sys
from itertools import count
from pathlib import Path

from board import Board, power_on
from chips import CHIPS
from flash import PowerCutError


def boot(image: bytes, cut_in: int | None = None) -> tuple[bytes, str | None]:
    board = Board(CHIPS["F401xB"], [])
    board.flash.cut_in = cut_in
    try:
        power_on(image, board)
    except PowerCutError:
        return bytes(board.flash.contents), None
    return bytes(board.flash.contents), board.sent.hex()


def boots(image: bytes, times: int) -> tuple[bytes, list[str | None]]:
    outputs = []
    for _ in range(times):
        image, sent = boot(image)
        outputs.append(sent)
    return image, outputs


start, before = boots(Path(sys.argv[1]).read_bytes(), int(sys.argv[2]))
after_cuts = []
for operation in count():
    left, whole = boot(start, operation)
    if whole is not None:
        break
    after_cuts.append(boots(left, 2)[1])
json.dump({"before": before, "afterCuts": after_cuts, "flash": left.hex()}, sys.stdout)
