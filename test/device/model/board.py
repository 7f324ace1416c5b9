"""Runs the firmware on a model of an STM32F4's clocks, pins, USART2, RNG, flash and timers.

QEMU has none of these but a USART that ignores its settings. The model exits with a message when
the firmware breaks one of ST's rules. The line is standard input and output.

usage: board.py FIRMWARE.bin CHIP [CONDITION ...]
"""

import os
import select
import struct
import sys

import clocks
import flash
from chips import CHIPS, Chip
from registers import Registers, require
from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc
from unicorn import arm_const as arm

RAM, RETURN = 0x2000_0000, 0x1FFF_0000
AHB1ENR, AHB2ENR, APB1ENR = 0x4002_3830, 0x4002_3834, 0x4002_3840
MODER, IDR, AFRL = 0x4002_0000, 0x4002_0010, 0x4002_0020
USART_SR, USART_DR, BRR, CR1 = 0x4000_4400, 0x4000_4404, 0x4000_4408, 0x4000_440C
RNG_CR, RNG_SR, RNG_DR = 0x5006_0800, 0x5006_0804, 0x5006_0808
DWT_CTRL, CYCCNT, ISER1, DEMCR = 0xE000_1000, 0xE000_1004, 0xE000_E104, 0xE000_EDFC
SYST_CSR, SYST_RVR = 0xE000_E010, 0xE000_E014
CPUID, IDCODE, DBGMCU_CR = 0xE000_ED00, 0xE004_2000, 0xE004_2004
CLOCK_GATES = {
    MODER: (AHB1ENR, 0),
    USART_SR: (APB1ENR, 17),
    clocks.PWR_CR: (APB1ENR, 28),
    RNG_CR: (AHB2ENR, 6),
}
WFI = bytes.fromhex("30bf")


class Board:
    def __init__(self, chip: Chip, conditions: list[str]) -> None:
        self.chip, self.conditions = chip, conditions
        self.clocks = clocks.Clocks(chip, conditions)
        self.flash = flash.Flash(conditions)
        self.registers = Registers({MODER: 0xA800_0000, IDCODE: chip.idcode, CPUID: chip.cpuid})
        self.field = self.registers.field
        self.received: int | None = None
        self.sent = bytearray()
        self.rng_starts = self.rng_words = self.rng_flags = self.rng_word = 0

    def check_access(self, address: int) -> None:
        block = address & ~0x3FF
        require(block != RNG_CR or self.chip.has_rng, "this chip has no RNG")
        if gate := CLOCK_GATES.get(block):
            require(self.field(*gate) == 1, f"{address:#x} is used with its clock off")

    def check_uart(self) -> None:
        require(self.field(MODER, 26, 6) == 0b101010, "the debug pins are left alone")
        require(self.field(MODER, 4, 4) == 0b1010, "PA2 and PA3 are in alternate mode")
        require(self.field(AFRL, 8, 8) == 0x77, "PA2 and PA3 use AF7")
        require(self.registers[CR1] == 0x202C, "8N1, both ways, with the receive interrupt")
        require(self.field(ISER1, 38 - 32) == 1, "IRQ 38 is enabled")
        baud = self.clocks.bus_mhz(1) * 1e6 / self.registers[BRR]
        require(abs(baud / 115200 - 1) < 0.01, "115200 baud")

    def tick_seconds(self) -> float | None:
        if self.registers[SYST_CSR] != 7:
            return None
        return (self.registers[SYST_RVR] + 1) / (self.clocks.system_mhz() * 1e6)

    def next_random_word(self) -> int:
        """With a fault, the RNG's second run goes wrong at its last word, and no other does."""
        if not self.field(RNG_CR, 2):
            return 0
        self.rng_words += 1
        failing = self.rng_starts == 2 and self.rng_words == 17
        if failing:
            self.rng_flags |= 0x40 * ("seed-error" in self.conditions)
            self.rng_flags |= 0x20 * ("clock-error" in self.conditions)
        if "counting-rng" in self.conditions:
            self.rng_word = self.rng_words
        elif not (failing and "repeated-word" in self.conditions):
            self.rng_word = int.from_bytes(os.urandom(4), "little")
        return self.rng_word

    def read(self, address: int) -> int:
        self.check_access(address)
        if address in clocks.ADDRESSES:
            return self.clocks.read(address)
        if address in flash.ADDRESSES:
            return self.flash.registers[address]
        value = self.registers[address]
        if address == IDR:
            return int("button" in self.conditions)
        if address == USART_SR:
            return 0xC0 | (self.received is not None) << 5
        if address == USART_DR:
            byte, self.received = self.received, None
            return byte or 0
        if address == RNG_SR:
            return self.rng_flags | (self.field(RNG_CR, 2) and self.clocks.pll_ready())
        if address == RNG_DR:
            return self.next_random_word()
        if address == CYCCNT and self.field(DEMCR, 24) and self.field(DWT_CTRL, 0):
            self.registers[CYCCNT] = value + 1000
            return (value - 500) % 2**32  # so that the first measurement wraps
        return value

    def write(self, address: int, value: int) -> None:
        self.check_access(address)
        require(address != DBGMCU_CR, "DBG_SLEEP stays off (ES0182, 2.1.3)")
        if address in clocks.ADDRESSES:
            self.clocks.write(address, value)
            return
        if address in flash.ADDRESSES:
            self.flash.write(address, value)
            return
        if address == RNG_CR and value & 4 and not self.field(RNG_CR, 2):
            require(self.clocks.rng_mhz() == 48, "the RNG's clock is 48 MHz")
            self.rng_starts, self.rng_words = self.rng_starts + 1, 0
        self.registers[address] = value
        if address == RNG_SR:
            self.rng_flags &= value
        elif address == USART_DR:
            self.sent.append(value)


def make_core(image: bytes, board: Board) -> Uc:
    core = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
    core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
    board.flash.attach(core, board.chip.flash_kb << 10, image)
    core.mem_map(RAM, board.chip.ram_kb << 10)
    core.mem_map(RETURN, 1 << 12)
    for base in (0x4000_0000, 0x5000_0000, 0xE000_0000):
        core.mmio_map(
            base,
            1 << 20,
            lambda _core, offset, _size, base: board.read(base + offset),
            base,
            lambda _core, offset, _size, value, base: board.write(base + offset, value),
            base,
        )
    return core


def interrupt(core: Uc, handler: int) -> None:
    """Unicorn has no NVIC, so the handler is called as a function."""
    saved = core.context_save()
    core.reg_write(arm.UC_ARM_REG_LR, RETURN | 1)
    core.emu_start(handler, RETURN)
    core.context_restore(saved)


def run_until_asleep(core: Uc, start: int) -> None:
    core.emu_start(start | 1, RETURN)
    wfi = core.reg_read(arm.UC_ARM_REG_PC) - len(WFI)
    require(core.mem_read(wfi, len(WFI)) == WFI, "the firmware sleeps when it is idle")
    require(wfi >= RAM, "WFI runs from RAM (ES0182, 2.1.3)")


def flush(board: Board) -> None:
    sys.stdout.buffer.write(board.sent)
    sys.stdout.buffer.flush()
    board.sent.clear()


def power_on(image: bytes, board: Board) -> Uc:
    stack, reset = struct.unpack_from("<2I", image)
    core = make_core(image, board)
    core.reg_write(arm.UC_ARM_REG_SP, stack)
    run_until_asleep(core, reset)
    board.check_uart()
    return core


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        image = file.read()
    vectors = struct.unpack_from("<55I", image)
    board = Board(CHIPS[sys.argv[2]], sys.argv[3:])
    core = power_on(image, board)
    while True:
        flush(board)
        if not select.select([0], [], [], board.tick_seconds())[0]:
            interrupt(core, vectors[15])
        elif chunk := os.read(0, 4096):
            for board.received in chunk:
                interrupt(core, vectors[16 + 38])
        else:
            return
        run_until_asleep(core, core.reg_read(arm.UC_ARM_REG_PC))


if __name__ == "__main__":
    main()
