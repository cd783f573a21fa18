from random import Random

import pytest

from mausgetrixt_hw.base.board import Lamps
from mausgetrixt_hw.hardware.bridge.lines import LONGEST, Decoder, Hello, Report, frame, lamps_line
from tests.hardware.bridge.bench import Bench

SCRAPS = [b"$", b"*", b"\n", b"\r\n", b" ", b"R ", b"\x00", b"\x03", b"\xff", b"AT+GCAP\r", b">>> "]


def some_report(rng):
    words = [rng.getrandbits(16) for _ in range(42)]
    line = frame(b"R 00c4 " + b"".join(b"%04x" % word for word in words))
    return line, Report(b"00c4", words[0], words[1], tuple(words[2:10]), tuple(words[10:]))


def junk(rng):
    line = some_report(rng)[0]
    cut = rng.randrange(1, len(line) - 2)
    flipped = line[:cut] + bytes([line[cut] ^ 1 << rng.randrange(8)]) + line[cut + 1 :]
    noise = rng.randbytes(rng.randrange(600))
    scraps = b"".join(rng.choices(SCRAPS, k=rng.randrange(20)))
    return rng.choice(
        [line[:cut], line[cut:], line[:cut] + line[cut + 1 :], flipped, noise, scraps, b"$" * 999]
    )


@pytest.mark.parametrize("seed", range(10))
def test_after_any_junk_the_next_whole_line_is_read_and_nothing_else(seed):
    rng, decoder = Random(seed), Decoder()
    for _ in range(400):
        line, report = some_report(rng)
        stream, heard = junk(rng) + line, []
        while stream:
            size = rng.choice((1, 7, 64, 4096))
            heard += decoder.feed(stream[:size])
            stream = stream[size:]
            assert len(decoder.pending) <= LONGEST
        assert heard == [report]


def test_a_line_without_an_end_does_not_fill_the_memory():
    decoder = Decoder()
    for _ in range(5000):
        assert decoder.feed(b"$R " + b"0" * 4000) == []
        assert len(decoder.pending) <= LONGEST
    assert decoder.feed(frame(b"H mausgetrixt 1")) == [Hello(1)]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"R",
        b"R 1 ",
        b"R 1 00",
        b"R 1 0000",
        b"R 1 " + b"zz" * 40,
        b"R 1 " + b"0" * 51,
        b"H other 1",
        b"H mausgetrixt x",
    ],
)
def test_nonsense_with_a_right_checksum_is_a_bad_line(body):
    decoder = Decoder()
    assert decoder.feed(frame(body)) == []
    assert decoder.bad_lines == 1


def test_a_later_hello_may_have_more_words_and_a_terminals_line_end():
    assert Decoder().feed(frame(b"H mausgetrixt 12 pico2").replace(b"\n", b"\r\n")) == [Hello(12)]


def test_the_longest_order_is_printable_and_fits():
    line = lamps_line(Lamps((3 / 255, -1, 2), True, ((12 / 255, 1, float("nan")),) * 100))
    assert line.startswith(b"$L 0300ffff034000")
    assert line[:-1].decode("ascii").isprintable()
    assert len(line) <= LONGEST


def test_the_firmware_too_is_back_in_step_by_the_next_whole_line():
    bench, rng = Bench(), Random(0)
    pico = bench.rig.pico
    for red in range(200):
        nonsense = frame(rng.choice([b"L", b"L zz", b"L 0", b"L 00", b"S", b"S 1 spi", b" ", b"", b"X 1"]))
        pico.cable.write(junk(rng) + nonsense + junk(rng) + lamps_line(Lamps((red / 255, 0, 0))))
        while pico.cable.to_pico:
            pico.step()
            assert len(pico.bridge.inbox.line or b"") <= LONGEST + 1
        assert bench.rig.lamps.rgb[0] == pytest.approx(red / 255)
