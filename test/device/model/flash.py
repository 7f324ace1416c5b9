"""Erasing and programming flash, by RM0090, chapter 3, with a power cut on request."""

from registers import Registers, require
from unicorn import UC_HOOK_MEM_WRITE, Uc

START, SECTOR = 0x0800_0000, 16384
KEYR, SR, CR = 0x4002_3C04, 0x4002_3C0C, 0x4002_3C10
ADDRESSES = (KEYR, SR, CR)
KEYS, LOCK, WRPERR = [0x4567_0123, 0xCDEF_89AB], 1 << 31, 1 << 4
PROGRAM_WORD, ERASE_BY_WORDS = 0x201, 0x1_0202


class PowerCutError(Exception):
    pass


class Flash:
    def __init__(self, conditions: list[str]) -> None:
        self.conditions = conditions
        self.registers = Registers({CR: LOCK})
        self.keys: list[int] = []
        # The operation that the power fails in, counting from 0.
        self.cut_in: int | None = None
        self.operations = 0

    def attach(self, core: Uc, size: int, image: bytes) -> None:
        self.core, self.contents = core, bytearray(image.ljust(size, b"\xff"))
        core.mem_map(START, size)
        core.mem_write(START, bytes(self.contents))
        core.hook_add(UC_HOOK_MEM_WRITE, self.program, begin=START, end=START + size - 1)

    def change(self, offset: int, new: bytes) -> None:
        """A cut leaves half of each byte as it was."""
        refusals = {
            "write-protected": True,
            "fourth-sector-protected": offset // SECTOR == 3,
            "no-erase": len(new) == SECTOR,
        }
        if any(refusals.get(condition) for condition in self.conditions):
            self.registers[SR] |= WRPERR
            return
        cut, place = self.operations == self.cut_in, slice(offset, offset + len(new))
        self.operations += 1
        if cut:
            pairs = zip(self.contents[place], new, strict=True)
            self.contents[place] = bytes(a & 0xF0 | b & 0x0F for a, b in pairs)
            raise PowerCutError
        self.contents[place] = new

    def program(
        self, _core: Uc, _access: int, address: int, size: int, value: int, _: None
    ) -> None:
        require(self.registers[CR] == PROGRAM_WORD, "flash is written only when set to program")
        require(size == 4 and address % 4 == 0, "flash is programmed a word at a time")
        offset, value = address - START, value & 0xFFFF_FFFF
        old = int.from_bytes(self.contents[offset : offset + 4], "little")
        require(value & ~old == 0, "programming only clears bits")
        self.change(offset, value.to_bytes(4, "little"))

    def write(self, address: int, value: int) -> None:
        if address == SR:
            self.registers[SR] &= ~value
        elif address == KEYR:
            self.keys.append(value)
            in_order = self.keys == KEYS[: len(self.keys)]
            require(self.registers[CR] == LOCK and in_order, "flash is unlocked once, by both keys")
            if self.keys == KEYS:
                self.registers[CR], self.keys = 0, []
        else:
            require(self.registers[CR] != LOCK, "flash is unlocked first")
            self.registers[CR] = value
            if value & 1 << 16:
                require(value & ~0x18 == ERASE_BY_WORDS, "only a small sector is erased")
                offset = SECTOR * (value >> 3 & 3)
                self.change(offset, b"\xff" * SECTOR)
                self.core.mem_write(START + offset, bytes(self.contents[offset : offset + SECTOR]))
