"""An MCP23017 at register level, after Microchip's datasheet DS20001952. Interrupts are not emulated."""

from random import Random

# Addresses while IOCON.BANK is 0. Each register of port A is followed by that of port B.
IODIR, IPOL, GPINTEN, DEFVAL, INTCON, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = range(0, 22, 2)
REGISTERS = 22
BANK, SEQOP = 0x80, 0x20  # bits of IOCON
PIN_7 = 0x80


class Mcp23017:
    """An emulated expander, which answers I2C transfers as the chip does."""

    def __init__(self, rng: Random | None = None) -> None:
        self.grounded = 0  # a bit for each pin that a switch holds low
        self.floating: int | None = None  # what pins without a pull-up read; None for noise
        self._rng = rng or Random(0)
        self.reset()

    def reset(self) -> None:
        """As at power-on: all pins are inputs, and no pull-up is on."""
        self.registers = bytearray(REGISTERS)
        self.registers[IODIR : IODIR + 2] = b"\xff\xff"
        self._pointer = 0
        self._known: dict[int, tuple[int | None, bytes, int]] = {}  # by address: grounded, answer, pointer

    def word(self, register: int) -> int:
        return self.registers[register] | self.registers[register + 1] << 8

    def transfer(self, out: bytes | bytearray, count: int) -> bytes:
        """One transaction. Its first byte sets the address pointer, and each later one moves it on."""
        if count == 2 and len(out) == 1 and (known := self._known.get(out[0])):
            grounded, answer, self._pointer = known  # a short cut for what every scan asks
            if grounded is None or grounded == self.grounded:
                return answer
        return self._work_out(out, count)

    def _work_out(self, out: bytes | bytearray, count: int) -> bytes:
        if out:
            self._pointer = out[0]
        for value in out[1:]:
            self._write(self._step(), value)
        answer = bytes([self._read(self._step()) for _ in range(count)])
        if count == 2 and len(out) == 1 and not self.word(IODIR) & (~self.word(GPPU) | PIN_7 * 0x101):
            # Nothing is left to chance. In either BANK mode, the pins are no lower than address 8.
            grounded = None if out[0] < 8 else self.grounded
            self._known[out[0]] = (grounded, answer, self._pointer)
        return answer

    def _step(self) -> int:
        """The register under the pointer, by its BANK 0 address, as the pointer moves on."""
        address, iocon = self._pointer, self.registers[IOCON]
        if not iocon & BANK:
            self._pointer = address ^ 1 if iocon & SEQOP else (address + 1) % REGISTERS
            return address
        port, index = divmod(address, 0x10)
        if not iocon & SEQOP:
            self._pointer = {0x0A: 0x10, 0x1A: 0x00}.get(address, address + 1)
        return 2 * index + port if port < 2 else REGISTERS

    def _write(self, register: int, value: int) -> None:
        pair, port = register & ~1, register & 1
        self._known.clear()
        if pair == IOCON:
            self.registers[IOCON] = self.registers[IOCON + 1] = value & ~1  # one register at two addresses
        elif pair == GPIO:
            self.registers[OLAT + port] = value
        elif pair < REGISTERS and pair not in (INTF, INTCAP):
            self.registers[register] = value

    def _read(self, register: int) -> int:
        if register & ~1 == GPIO:
            return self._port(register & 1)
        return self.registers[register] if register < REGISTERS else 0

    def _port(self, port: int) -> int:
        registers = self.registers
        inputs, high = registers[IODIR + port], registers[GPPU + port]
        if inputs & ~high:
            high |= self._rng.getrandbits(8) if self.floating is None else self.floating >> 8 * port
        if inputs & PIN_7 and self._rng.random() < 0.1:
            return self._rng.getrandbits(8)  # the known flaw: this pin as an input can garble SDA
        levels = high & ~(self.grounded >> 8 * port)
        return (levels ^ registers[IPOL + port]) & inputs | registers[OLAT + port] & ~inputs
