"""The audio device, through miniaudio."""

from collections.abc import Callable, Generator

import miniaudio

from vp_cli.sound.synthesis import RATE, Samples

# Left to choose, miniaudio may settle on its null backend and play to nobody.
_BACKENDS = [backend for backend in miniaudio.Backend if backend.name not in {"NULL", "CUSTOM"}]
_PERIOD_MILLISECONDS = 20

Source = Callable[[int], Samples]


def start_device(read: Source) -> miniaudio.PlaybackDevice | None:
    """Start the default device, which asks `read` for samples from a thread of its own.

    Give None if there is no device. The search may write to descriptor 2.
    """
    stream = _stream(read)
    next(stream)
    # One at a time: given a list, miniaudio stops at the first that loads, device or no device.
    for backend in _BACKENDS:
        try:
            device = miniaudio.PlaybackDevice(
                output_format=miniaudio.SampleFormat.FLOAT32,
                nchannels=1,
                sample_rate=RATE,
                buffersize_msec=_PERIOD_MILLISECONDS,
                backends=[backend],
                app_name="vp",
            )
            device.start(stream)
        except miniaudio.MiniaudioError:
            continue
        return device
    return None


def _stream(read: Source) -> Generator[bytes, int, None]:
    frames = yield b""
    while True:
        frames = yield read(frames).tobytes()
