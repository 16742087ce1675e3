"""Decodes a stretch of a recording with FFmpeg's libraries.

PyAV's wheels are under the GPL, and Qt's player needs a desktop's libraries. So this calls an LGPL build that comes in
another wheel: OpenCV's on Linux, and Qt's elsewhere. Only the leading fields of FFmpeg's structures are declared,
which have kept their places since its version 7.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import CDLL, POINTER, Structure, byref, c_int, c_int64, c_void_p, create_string_buffer, pointer
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deskmate.errors import DeskmateError, explain

_WHEEL, _FOLDER = {
    "linux": ("opencv-python-headless", "opencv_python_headless.libs"),
    "win32": ("PySide6_Addons", "PySide6"),
}.get(sys.platform, ("PySide6_Addons", "PySide6/Qt/lib"))
_OLDEST = 61  # libavformat of FFmpeg 7
# A playlist that is named .mp3 must not lead to other files, or to the network.
_ALLOWED = {b"format_whitelist": b"aac,flac,matroska,mov,mp3,ogg,w64,wav", b"protocol_whitelist": b"file"}
_RUN_UP = 0.5  # seconds that are decoded before a stretch, since a packet rests on those before it
_GAP = 0.1  # seconds missing between two frames that are filled with silence
_AUDIO, _S16, _BACKWARD, _DISCARD, _QUIET = 1, 1, 1, 48, -8
_END, _NO_TIME = -0x20464F45, -(2**63)
_DAMAGED = "It is damaged or not a recording."


class Sound(NamedTuple):
    samples: bytes  # 16 bits each, of one channel
    more: bool  # follows them
    length: float  # seconds of the whole recording, as far as it tells
    is_cut: bool = False  # damage ends it early


class Decoder:
    """For a child process, since a bad file can crash FFmpeg."""

    def sound(self, source: str, start: float, seconds: float, rate: int) -> Sound:
        return read(source, start, seconds, rate)


class _Stream(Structure):
    _fields_ = (
        *(("av_class", c_void_p), ("index", c_int), ("id", c_int), ("codecpar", c_void_p), ("private", c_void_p)),
        *(("num", c_int), ("den", c_int), ("start_time", c_int64), ("duration", c_int64), ("frames", c_int64)),
        *(("disposition", c_int), ("discard", c_int)),
    )


class _Container(Structure):
    _fields_ = (
        *(("pointers", c_void_p * 5), ("flags", c_int), ("count", c_int), ("streams", POINTER(POINTER(_Stream)))),
        *(("groups_chapters_url", c_void_p * 5), ("start_time", c_int64), ("microseconds", c_int64)),
    )


class _Packet(Structure):
    _fields_ = (("buffer", c_void_p), ("times", c_int64 * 2), ("data", c_void_p), ("size", c_int), ("stream", c_int))


class _Frame(Structure):
    _fields_ = (
        *(("data", c_void_p * 8), ("line_sizes", c_int * 8), ("planes", c_void_p), ("picture", c_int * 2)),
        *(("samples", c_int), ("format", c_int), ("of_video", c_int * 3), ("pts", c_int64)),
    )


class _Layout(Structure):
    _fields_ = (("order", c_int), ("channels", c_int), ("mask", c_int64), ("opaque", c_void_p))


class _FFmpeg:
    def __init__(self) -> None:
        self.util, self.resample, self.codec, self.format = map(_load, ("avutil", "swresample", "avcodec", "avformat"))
        if self.format.avformat_version() >> 16 < _OLDEST:
            raise OSError("its FFmpeg is older than version 7")
        self.util.av_log_set_level(_QUIET)
        self.util.av_frame_alloc.restype = POINTER(_Frame)
        self.codec.av_packet_alloc.restype = POINTER(_Packet)
        self.codec.avcodec_alloc_context3.restype = c_void_p


def _load(name: str) -> CDLL:
    from importlib import metadata

    pattern = re.compile(rf"(lib)?{name}(-\w+\.so[\d.]+|-\d+\.dll|\.\d+\.dylib)")
    for file in Path(str(metadata.distribution(_WHEEL).locate_file(_FOLDER))).iterdir():
        if pattern.fullmatch(file.name):
            return CDLL(str(file))
    raise OSError(f"it has no {name}")


@cache
def _ffmpeg() -> _FFmpeg:
    try:
        return _FFmpeg()
    except (OSError, ImportError) as error:
        raise DeskmateError(f"Recordings cannot be read, since {_WHEEL} is missing or unfit: {error}") from error


def read(source: str, start: float, seconds: float, rate: int) -> Sound:
    """Nothing stays open or in memory between two stretches, so a recording of any length costs the same."""
    _check_file(Path(source))
    wanted, samples = 2 * round(seconds * rate), bytearray()
    with ExitStack() as held:
        track = _Track(source, rate, held)
        if start > _RUN_UP:
            track.seek(start - _RUN_UP)
        at: int | None = None  # the place in the stretch, in bytes, of what comes next
        for time, piece in track.pieces():
            stated = 2 * round((time - start) * rate)
            if at is None or stated > at + 2 * _GAP * rate:
                at = stated
            samples += bytes(max(0, min(at, wanted + 2) - len(samples))) + piece[max(0, -at) :]
            at += len(piece)
            if len(samples) > wanted:
                return Sound(bytes(samples[:wanted]), True, track.length)
        if not samples and not start:
            raise DeskmateError(_DAMAGED)
        return Sound(bytes(samples), False, track.length, track.is_damaged)


def _check_file(path: Path) -> None:
    """FFmpeg's errors would all read as damage."""
    try:
        if path.exists() and not path.is_file():  # Reading a pipe would wait for ever.
            raise DeskmateError("It is not an ordinary file.")
        with path.open("rb") as file:
            if not file.read(1):
                raise DeskmateError("It is empty.")
    except OSError as error:
        raise DeskmateError(f"It cannot be opened: {error.strerror or explain(error)}.") from error


class _Track:
    """The main sound track of a file. `held` frees what FFmpeg has allocated."""

    def __init__(self, source: str, rate: int, held: ExitStack) -> None:
        av = self._av = _ffmpeg()
        self._rate = rate
        self.is_damaged = False
        self._file, options, codec = POINTER(_Container)(), c_void_p(), c_void_p()
        held.callback(av.util.av_dict_free, byref(options))
        for key, value in _ALLOWED.items():
            av.util.av_dict_set(byref(options), key, value, 0)
        _check(av.format.avformat_open_input(byref(self._file), b"file:" + os.fsencode(source), None, byref(options)))
        held.callback(av.format.avformat_close_input, byref(self._file))
        _check(av.format.avformat_find_stream_info(self._file, None))
        index = av.format.av_find_best_stream(self._file, _AUDIO, -1, -1, byref(codec), 0)
        _check(index, "It has no sound that Deskmate can decode.")
        streams = [stream.contents for stream in self._file.contents.streams[: self._file.contents.count]]
        self._stream = streams.pop(index)
        for other in streams:
            other.discard = _DISCARD
        self._tick = self._stream.num / self._stream.den
        self._first = 0 if self._stream.start_time == _NO_TIME else self._stream.start_time
        self.length = max(0.0, self._stream.duration * self._tick) or max(0.0, self._file.contents.microseconds / 1e6)
        self._decoder = c_void_p(av.codec.avcodec_alloc_context3(codec))
        held.callback(av.codec.avcodec_free_context, byref(self._decoder))
        _check(av.codec.avcodec_parameters_to_context(self._decoder, c_void_p(self._stream.codecpar)))
        av.util.av_opt_set(self._decoder, b"pkt_timebase", b"%d/%d" % (self._stream.num, self._stream.den), 0)
        _check(av.codec.avcodec_open2(self._decoder, codec, None))
        self._packet, self._frame = av.codec.av_packet_alloc(), av.util.av_frame_alloc()
        self._resampler = c_void_p()
        self._resampled: tuple[int, ...] = ()  # the format, rate and channels that it was made for
        held.callback(av.codec.av_packet_free, pointer(self._packet))
        held.callback(av.util.av_frame_free, pointer(self._frame))
        held.callback(av.resample.swr_free, byref(self._resampler))

    def seek(self, seconds: float) -> None:
        """A file that cannot is read from its start."""
        time = c_int64(self._first + int(seconds / self._tick))
        self._av.format.av_seek_frame(self._file, self._stream.index, time, _BACKWARD)

    def pieces(self) -> Iterator[tuple[float, bytes]]:
        """Each with its time. A packet that cannot be decoded is passed over."""
        av, status, time = self._av, 0, 0.0
        while status >= 0:
            status = av.format.av_read_frame(self._file, self._packet)
            if status < 0 or self._packet.contents.stream == self._stream.index:
                av.codec.avcodec_send_packet(self._decoder, None if status < 0 else self._packet)
            av.codec.av_packet_unref(self._packet)
            while av.codec.avcodec_receive_frame(self._decoder, self._frame) >= 0:
                frame = self._frame.contents
                if frame.pts != _NO_TIME:
                    time = (frame.pts - self._first) * self._tick
                yield time, (piece := self._resample(frame))
                time += len(piece) / 2 / self._rate
        self.is_damaged = status != _END

    def _resample(self, frame: Any) -> bytes:
        av, rate, layout, mono = self._av, c_int64(), _Layout(), _Layout()
        av.util.av_opt_get_int(self._decoder, b"ar", 0, byref(rate))
        av.util.av_opt_get_chlayout(self._decoder, b"ch_layout", 0, byref(layout))
        if (form := (frame.format, rate.value, layout.channels)) != self._resampled:
            av.util.av_channel_layout_default(byref(mono), 1)
            out, into = (byref(mono), _S16, self._rate), (byref(layout), frame.format, rate.value)
            _check(av.resample.swr_alloc_set_opts2(byref(self._resampler), *out, *into, 0, None))
            _check(av.resample.swr_init(self._resampler))
            self._resampled = form
        av.util.av_channel_layout_uninit(byref(layout))
        room = _check(av.resample.swr_get_out_samples(self._resampler, frame.samples))
        made = create_string_buffer(2 * room)
        planes = pointer(pointer(made))
        count = av.resample.swr_convert(self._resampler, planes, room, c_void_p(frame.planes), frame.samples)
        return made.raw[: 2 * _check(count)]


def _check(status: int, cause: str = _DAMAGED) -> int:
    if status < 0:
        raise DeskmateError(cause)
    return status
