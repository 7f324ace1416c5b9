"""The clock tree, the regulator and flash's wait states, checked after every write."""

from chips import Chip
from registers import Registers, require

RCC_CR, PLLCFGR, CFGR = 0x4002_3800, 0x4002_3804, 0x4002_3808
FLASH_ACR, PWR_CR, PWR_CSR = 0x4002_3C00, 0x4000_7000, 0x4000_7004
ADDRESSES = (RCC_CR, PLLCFGR, CFGR, FLASH_ACR, PWR_CR, PWR_CSR)
HSI_MHZ = 16

# As a debugger leaves a chip that it has sped up for flashing: 64 MHz, from the PLL.
LEFT_RUNNING = {RCC_CR: 0x0100_0083, PLLCFGR: 0x2801_2008, CFGR: 0x1002, FLASH_ACR: 2}


class Clocks:
    def __init__(self, chip: Chip, conditions: list[str]) -> None:
        self.chip, self.conditions = chip, conditions
        self.registers = Registers(
            {RCC_CR: 0x83, PLLCFGR: 0x2400_3010, PWR_CR: chip.scale_at_reset << 14}
        )
        if "left-running" in conditions:
            self.registers.update(LEFT_RUNNING)
        self.field = self.registers.field

    def pll_ready(self) -> bool:
        return self.field(RCC_CR, 24) == 1 and "no-pll" not in self.conditions

    def vco_mhz(self) -> float:
        return HSI_MHZ / self.field(PLLCFGR, 0, 6) * self.field(PLLCFGR, 6, 9)

    def rng_mhz(self) -> float:
        return self.vco_mhz() / self.field(PLLCFGR, 24, 4)

    def system_mhz(self) -> float:
        if self.field(CFGR, 0, 2) == 0:
            return HSI_MHZ
        require(self.field(CFGR, 0, 2) == 2 and self.pll_ready(), "the core's clock must run")
        return self.vco_mhz() / (2 * self.field(PLLCFGR, 16, 2) + 2)

    def bus_mhz(self, bus: int) -> float:
        return self.system_mhz() / 2 ** max(0, self.field(CFGR, 7 + 3 * bus, 3) - 3)

    def check_pll(self) -> None:
        require(self.field(PLLCFGR, 22) == 0, "the PLL must not rely on a crystal")
        require(self.registers[PLLCFGR] & 0xF0BC_8000 == 0x2000_0000, "PLLCFGR's other bits stay")
        require(0.95 <= HSI_MHZ / self.field(PLLCFGR, 0, 6) <= 2.1, "the VCO's input")
        require(self.chip.least_n <= self.field(PLLCFGR, 6, 9) <= 432, "the PLL's multiplier")
        require(self.chip.least_vco_mhz <= self.vco_mhz() <= 432, "the VCO's output")
        require(self.field(PLLCFGR, 24, 4) >= 2 and self.rng_mhz() <= 48, "the 48 MHz clock")

    def check(self) -> None:
        require(self.field(RCC_CR, 0) == 1, "the internal oscillator stays on")
        require(self.field(RCC_CR, 16) == 0, "the crystal stays off, since there may be none")
        require(self.field(CFGR, 4, 4) == 0, "the model has no AHB prescaler")
        if self.field(RCC_CR, 24):
            self.check_pll()
        core, chip = self.system_mhz(), self.chip
        require(core <= chip.scale_mhz.get(self.field(PWR_CR, 14, 2), 0), "the scale's top speed")
        require(core == HSI_MHZ or "no-regulator" not in self.conditions, "the scale is ready")
        for bus, limit in enumerate(chip.apb_mhz, 1):
            require(self.bus_mhz(bus) <= limit, f"APB{bus}'s top speed")
        wait_states = sum(core > limit for limit in chip.wait_state_mhz)
        require(self.field(FLASH_ACR, 0, 4) >= wait_states, "flash needs more wait states")
        require(chip.has_prefetch or not self.field(FLASH_ACR, 8), "prefetch stays off")

    def read(self, address: int) -> int:
        value = self.registers[address]
        if address == RCC_CR:
            return value & ~0x0202_0000 | self.pll_ready() << 25
        if address == CFGR:
            return value & ~0xC | (value & 3) << 2
        if address == PWR_CSR:
            return (self.pll_ready() and "no-regulator" not in self.conditions) << 14
        return value

    def write(self, address: int, value: int) -> None:
        if address in (PLLCFGR, PWR_CR):
            require(not self.field(RCC_CR, 24), "the factors and scale are set with the PLL off")
        if address == FLASH_ACR and "stuck-flash" in self.conditions:
            return
        self.registers[address] = value
        self.check()
