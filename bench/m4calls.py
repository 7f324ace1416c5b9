"""Runs calls with arguments on m4cycles.py's machine, for scripts/m4/estimate.ts.

    m4calls.py image.elf [tracer.so] < calls.json

A call is [name, argument...], and an argument is a number or a buffer in hex. Each buffer ends
within three bytes of an unmapped page, so that going past its last word stops the run.
"""

import ctypes
import json
import struct
import sys
from bisect import bisect_right
from collections import Counter

import unicorn as uc
from elftools.elf.elffile import ELFFile
from m4cycles import PAGE, STACK_BASE, STACK_SIZE, Machine, cpu
from unicorn.unicorn_py3.unicorn import uclib

BUFFERS = 0x5000_0000
MAX_ARGUMENTS = 6
ARGUMENT_REGISTERS = [cpu.UC_ARM_REG_R0, cpu.UC_ARM_REG_R1, cpu.UC_ARM_REG_R2, cpu.UC_ARM_REG_R3]
STACK_TOP = STACK_BASE + STACK_SIZE


class Caller(Machine):
    def __init__(self, elf: ELFFile) -> None:
        super().__init__(elf)
        self.starts = sorted((address & ~1, name) for name, address in self.functions.items())
        self.prices: dict[tuple[int, int], tuple[int, int]] = {}
        self.trace = ctypes.c_uint64()
        for slot in range(MAX_ARGUMENTS):
            self.emulator.mem_map(BUFFERS + 2 * PAGE * slot, PAGE)

    def price_block(self, address: int, size: int) -> tuple[int, int]:
        if (address, size) not in self.prices:
            self.prices[address, size] = super().price_block(address, size)
        return self.prices[address, size]

    def attach_tracer(self, path: str) -> None:
        """Traces instead of counting. The hooks are in C, because Python's would take minutes."""
        self.emulator.hook_del(self.counter)
        tracer, engine = ctypes.CDLL(path), self.emulator._uch
        handle, digest = ctypes.byref(ctypes.c_size_t()), ctypes.byref(self.trace)
        everywhere = ctypes.c_uint64(1), ctypes.c_uint64(0)
        memory = uc.UC_HOOK_MEM_READ | uc.UC_HOOK_MEM_WRITE
        for kind, hook in [(uc.UC_HOOK_CODE, tracer.on_code), (memory, tracer.on_memory)]:
            if uclib.uc_hook_add(engine, handle, kind, hook, digest, *everywhere):
                sys.exit("cannot attach the tracer")

    def place(self, slot: int, argument: int | str) -> int:
        if isinstance(argument, int):
            return argument & 0xFFFF_FFFF
        address = (BUFFERS + 2 * PAGE * slot + PAGE - len(argument) // 2) & ~3
        self.emulator.mem_write(address, bytes.fromhex(argument))
        return address

    def profile(self) -> Counter[str]:
        """Cycles by function, leaving out the refills after branches."""
        cycles: Counter[str] = Counter()
        for (address, size), runs in self.runs.items():
            _, name = self.starts[bisect_right(self.starts, address, key=lambda s: s[0]) - 1]
            cycles[name] += runs * self.price_block(address, size)[1]
        return cycles

    def call_with(self, name: str, *arguments: int | str) -> dict[str, object]:
        values = [self.place(slot, argument) for slot, argument in enumerate(arguments)]
        for register, value in zip(ARGUMENT_REGISTERS, values, strict=False):
            self.emulator.reg_write(register, value)
        self.emulator.mem_write(STACK_TOP, b"".join(struct.pack("<I", v) for v in values[4:]))
        self.trace.value = 0
        cost = self.call(name)
        scratch = [*ARGUMENT_REGISTERS, cpu.UC_ARM_REG_R12, cpu.UC_ARM_REG_LR, cpu.UC_ARM_REG_XPSR]
        return {
            **cost,
            "profile": self.profile(),
            "trace": f"{self.trace.value:016x}",
            "registers": [self.emulator.reg_read(register) for register in scratch],
            "leftOnStack": self.emulator.mem_read(STACK_TOP - cost["stack"], cost["stack"]).hex(),
            "buffers": [
                self.emulator.mem_read(value, len(argument) // 2).hex()
                for argument, value in zip(arguments, values, strict=False)
                if isinstance(argument, str)
            ],
        }


def main() -> None:
    with open(sys.argv[1], "rb") as image:
        caller = Caller(ELFFile(image))
    for tracer in sys.argv[2:]:
        caller.attach_tracer(tracer)
    json.dump([caller.call_with(*call) for call in json.load(sys.stdin)], sys.stdout)


if __name__ == "__main__":
    main()
