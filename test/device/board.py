"""Runs the firmware on a model of the STM32F407's clocks, pins, USART2, RNG and cycle counter.

QEMU has none of these but a USART that ignores its settings. The model follows RM0090, and exits
with a message when the firmware breaks one of its rules. The line is standard input and output.

usage: board.py FIRMWARE.bin [CONDITION ...]
"""

import os
import struct
import sys
from collections import defaultdict

from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc
from unicorn import arm_const as arm

FLASH, RAM, RETURN = 0x0800_0000, 0x2000_0000, 0x080F_FFF0
RCC_CR, PLLCFGR, CFGR = 0x4002_3800, 0x4002_3804, 0x4002_3808
AHB1ENR, AHB2ENR, APB1ENR, FLASH_ACR = 0x4002_3830, 0x4002_3834, 0x4002_3840, 0x4002_3C00
MODER, IDR, AFRL = 0x4002_0000, 0x4002_0010, 0x4002_0020
USART_SR, USART_DR, BRR, CR1 = 0x4000_4400, 0x4000_4404, 0x4000_4408, 0x4000_440C
RNG_CR, RNG_SR, RNG_DR = 0x5006_0800, 0x5006_0804, 0x5006_0808
DWT_CTRL, CYCCNT, ISER1, DEMCR = 0xE000_1000, 0xE000_1004, 0xE000_E104, 0xE000_EDFC
CLOCK_GATES = {MODER: (AHB1ENR, 0), USART_SR: (APB1ENR, 17), RNG_CR: (AHB2ENR, 6)}
RESET_VALUES = {RCC_CR: 0x83, PLLCFGR: 0x2400_3010, MODER: 0xA800_0000}


def require(condition: bool, rule: str) -> None:
    if not condition:
        print(f"broken rule: {rule}", file=sys.stderr, flush=True)
        os._exit(1)


class Board:
    def __init__(self, conditions: list[str]) -> None:
        self.conditions = conditions
        self.registers = defaultdict(int, RESET_VALUES)
        self.received: int | None = None
        self.sent = bytearray()
        self.rng_starts = self.rng_words = self.rng_flags = self.rng_word = 0

    def field(self, register: int, shift: int, width: int = 1) -> int:
        return self.registers[register] >> shift & (1 << width) - 1

    def crystal_ready(self) -> bool:
        return self.field(RCC_CR, 16) == 1 and "no-crystal" not in self.conditions

    def pll_ready(self) -> bool:
        return self.field(RCC_CR, 24) == 1 and "no-pll" not in self.conditions

    def vco_mhz(self) -> float:
        require(self.field(PLLCFGR, 22) == 1 and self.crystal_ready(), "the PLL needs the crystal")
        require(self.field(PLLCFGR, 28, 4) == 2, "PLLCFGR's reserved bits keep their value")
        reference = 8 / self.field(PLLCFGR, 0, 6)
        vco = reference * self.field(PLLCFGR, 6, 9)
        require(1 <= reference <= 2 and 100 <= vco <= 432, "the VCO's ranges")
        require(vco / self.field(PLLCFGR, 24, 4) == 48, "the RNG's clock is 48 MHz")
        return vco

    def core_mhz(self) -> float:
        if self.field(CFGR, 0, 2) == 0:
            return 16
        require(self.field(CFGR, 0, 2) == 2 and self.pll_ready(), "the core's clock must run")
        return self.vco_mhz() / (2 * self.field(PLLCFGR, 16, 2) + 2)

    def bus_mhz(self, shift: int) -> float:
        return self.core_mhz() / 2 ** max(0, self.field(CFGR, shift, 3) - 3)

    def check_clocks(self) -> None:
        core = self.core_mhz()
        require(core <= 168 and self.bus_mhz(10) <= 42 and self.bus_mhz(13) <= 84, "clock limits")
        require(core <= 30 * (self.field(FLASH_ACR, 0, 3) + 1), "flash needs more wait states")

    def check_uart(self) -> None:
        require(self.field(MODER, 26, 6) == 0b101010, "the debug pins are left alone")
        require(self.field(MODER, 4, 4) == 0b1010, "PA2 and PA3 are in alternate mode")
        require(self.field(AFRL, 8, 8) == 0x77, "PA2 and PA3 use AF7")
        require(self.registers[CR1] == 0x202C, "8N1, both ways, with the receive interrupt")
        require(self.field(ISER1, 38 - 32) == 1, "IRQ 38 is enabled")
        baud = self.bus_mhz(10) * 1e6 / self.registers[BRR]
        require(abs(baud / 115200 - 1) < 0.01, "115200 baud")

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
        value = self.registers[address]
        if address == RCC_CR:
            return value & ~0x0202_0000 | self.crystal_ready() << 17 | self.pll_ready() << 25
        if address == CFGR:
            return value & ~0xC | (value & 3) << 2
        if address == IDR:
            return int("button" in self.conditions)
        if address == USART_SR:
            return 0xC0 | (self.received is not None) << 5
        if address == USART_DR:
            byte, self.received = self.received, None
            return byte or 0
        if address == RNG_SR:
            return self.rng_flags | (self.field(RNG_CR, 2) and self.pll_ready())
        if address == RNG_DR:
            return self.next_random_word()
        if address == CYCCNT and self.field(DEMCR, 24) and self.field(DWT_CTRL, 0):
            self.registers[CYCCNT] = value + 1000
            return (value - 500) % 2**32  # so that the first measurement wraps
        return value

    def write(self, address: int, value: int) -> None:
        if gate := CLOCK_GATES.get(address & ~0x3FF):
            require(self.field(*gate) == 1, f"{address:#x} is written with its clock off")
        require(address != PLLCFGR or not self.field(RCC_CR, 24), "PLLCFGR is set with the PLL off")
        if address == RNG_CR and value & 4 and not self.field(RNG_CR, 2):
            self.rng_starts, self.rng_words = self.rng_starts + 1, 0
        self.registers[address] = value
        if address in (RCC_CR, CFGR, FLASH_ACR):
            self.check_clocks()
        elif address == RNG_SR:
            self.rng_flags &= value
        elif address == USART_DR:
            self.sent.append(value)


def make_core(image: bytes, board: Board) -> Uc:
    core = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
    core.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
    core.mem_map(FLASH, 1 << 20)
    core.mem_write(FLASH, image)
    core.mem_map(RAM, 128 << 10)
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


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        image = file.read()
    vectors = struct.unpack_from("<55I", image)
    board = Board(sys.argv[2:])
    core = make_core(image, board)
    core.reg_write(arm.UC_ARM_REG_SP, vectors[0])
    core.emu_start(vectors[1], RETURN)  # WFI ends each run
    board.check_uart()
    while chunk := os.read(0, 4096):
        for board.received in chunk:
            interrupt(core, vectors[16 + 38])
        core.emu_start(core.reg_read(arm.UC_ARM_REG_PC) | 1, RETURN)
        sys.stdout.buffer.write(board.sent)
        sys.stdout.buffer.flush()
        board.sent.clear()


main()
