"""A small synthesizer for the games' asset scripts. A sound is a list of samples from -1 to 1.

    coin = join(tone("B5", 0.06), tone("E6", 0.25, decay=12))
    write_wav(folder / "coin.wav", coin)
    melody = tune("C4 E4 G4 - . G4 C4+E4+G4 -", 0.2, partial(tone, shape=triangle, decay=4))
    write_ogg(folder / "music.ogg", mix(melody, beat("x . x . x . x x", 0.2, noise(0.05, decay=60))))
"""
import math
import random
import re
import struct
import subprocess
import tempfile
import wave
from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path

RATE = 22050

Sound = list[float]
Pitch = float | str  # Hertz, or a note's name.
Shape = Callable[[float], float]  # The height of a wave, at a phase from 0 to 1.
Instrument = Callable[[float, float], Sound]  # Plays a note, given its hertz and seconds.


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def triangle(phase: float) -> float:
    return 1 - 4 * abs((phase + 0.25) % 1 - 0.5)


def square(phase: float) -> float:
    return 1 if phase < 0.5 else -1


def pulse(phase: float) -> float:
    return 1 if phase < 0.25 else -1 / 3


def saw(phase: float) -> float:
    return 2 * phase - 1


def hertz(pitch: Pitch) -> float:
    """Of a note such as A4, C#5 or Eb3."""
    if not isinstance(pitch, str):
        return pitch
    note = re.fullmatch(r"([A-G])([#b]?)(\d)", pitch)
    if not note:
        raise ValueError(f"{pitch!r} is not a note such as A4, C#5 or Eb3")
    semitones = "C D EF G A B".index(note[1]) + {"#": 1, "b": -1, "": 0}[note[2]] + 12 * int(note[3])
    return 440 * math.pow(2, (semitones - 57) / 12)


def silence(seconds: float) -> Sound:
    return [0.0] * round(seconds * RATE)


def envelope(sound: Sound, volume: float, attack: float, decay: float, release: float) -> Sound:
    """Fades in for `attack` seconds and out for `release`, and all along falls as exp(-decay * seconds)."""
    rise, fall = max(attack * RATE, 1), max(release * RATE, 1)
    return [sample * volume * min(1, i / rise, (len(sound) - 1 - i) / fall) * math.exp(-decay * i / RATE)
            for i, sample in enumerate(sound)]


def cycles(pitch: Pitch, to: Pitch | None, seconds: float, vibrato: float = 0) -> list[float]:
    """How many cycles have passed at each sample."""
    start, count = hertz(pitch), round(seconds * RATE)
    ratio = 1 if to is None else hertz(to) / start
    passed = [0.0]
    for i in range(count):
        wobble = math.pow(2, vibrato / 12 * sine(6 * i / RATE))
        passed.append(passed[-1] + start * math.pow(ratio, i / count) * wobble / RATE)
    return passed[:count]


def tone(pitch: Pitch, seconds: float, *, shape: Shape = square, to: Pitch | None = None, vibrato: float = 0,
         volume: float = 0.3, attack: float = 0.003, decay: float = 0, release: float = 0.02) -> Sound:
    """A note, or a sweep from `pitch` to `to`. The vibrato is in semitones."""
    samples = [shape(passed % 1) for passed in cycles(pitch, to, seconds, vibrato)]
    return envelope(samples, volume, attack, decay, release)


def noise(seconds: float, *, pitch: Pitch = RATE, to: Pitch | None = None, seed: int = 0,
          volume: float = 0.3, attack: float = 0.001, decay: float = 0, release: float = 0.02) -> Sound:
    """A hiss; or with a pitch of some hundreds, a rumble."""
    chance, passed = random.Random(seed), cycles(pitch, to, seconds)
    heights = [2 * chance.random() - 1 for _ in range(int(max(passed, default=0)) + 1)]
    return envelope([heights[int(at)] for at in passed], volume, attack, decay, release)


def join(*sounds: Sound) -> Sound:
    """One after another."""
    return [sample for sound in sounds for sample in sound]


def mix(*sounds: Sound) -> Sound:
    """All at once."""
    return [sum(samples) for samples in zip_longest(*sounds, fillvalue=0.0)]


def gain(sound: Sound, volume: float) -> Sound:
    return [sample * volume for sample in sound]


def muffle(sound: Sound, cutoff: float) -> Sound:
    """Softens what is above `cutoff` hertz."""
    share, level, muffled = 1 - math.exp(-math.tau * cutoff / RATE), 0.0, []
    for sample in sound:
        level += share * (sample - level)
        muffled.append(level)
    return muffled


def add_round(loop: Sound, start: float, sound: Sound) -> None:
    """What rings on past the end of the loop is heard at its beginning."""
    for i, sample in enumerate(sound, round(start * RATE)):
        loop[i % len(loop)] += sample


def echo(loop: Sound, seconds: float, volume: float = 0.3) -> Sound:
    """Keeps the length, so a loop stays a loop. Join silence to an effect first."""
    echoed = list(loop)
    for repeat in (1, 2, 3):
        add_round(echoed, repeat * seconds, gain(loop, volume ** repeat))
    return echoed


def tune(notes: str, step: float, instrument: Instrument = tone) -> Sound:
    """Each word lasts `step` seconds: a note, notes joined by +, - to hold, or . to rest. | is ignored."""
    words = notes.replace("|", " ").split()
    loop = silence(len(words) * step)
    for i, word in enumerate(words):
        if word in ("-", "."):
            continue
        steps = 1
        while words[i + steps:i + steps + 1] == ["-"]:
            steps += 1
        for note in word.split("+"):
            add_round(loop, i * step, instrument(hertz(note), steps * step))
    return loop


def beat(pattern: str, step: float, drum: Sound) -> Sound:
    """As a tune, with x for each stroke of the drum."""
    return tune(pattern.replace("x", "A4"), step, lambda _hertz, _seconds: drum)


def write_wav(path: Path | str, sound: Sound) -> None:
    """16-bit mono. A sound that would clip is turned down."""
    scale = 32767 / max([1.0] + [abs(sample) for sample in sound])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(sound), "NONE", ""))
        file.writeframes(struct.pack(f"={len(sound)}h", *(round(sample * scale) for sample in sound)))


def write_ogg(path: Path | str, sound: Sound, quality: int = 2) -> None:
    """About 4 kB a second. It needs oggenc (vorbis-tools on Debian and Ubuntu)."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "sound.wav")
        write_wav(source, sound)
        # The serial number would be random, and the file differ each time.
        options = ["--quiet", "--serial=1", f"--quality={quality}", f"--output={path}"]
        subprocess.run(["oggenc", *options, str(source)], check=True)
