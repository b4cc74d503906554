"""Video from cameras, phones and broadcasters is decoded in display form, or rejected with a reason."""

from fractions import Fraction

import av
import numpy as np
import pytest

from cleansheet.errors import UnreadableFileError
from cleansheet.gait.video.decoding import read_video
from support.gait import write_video
from support.harness import require_command, run_program

BLANK_FRAME = np.zeros((36, 64, 3), np.uint8)


def encode_times(seconds):
    """Return frames whose brightness encodes their time."""
    return [BLANK_FRAME + round(100 * second) for second in seconds]


def decode_times(video):
    return [frame.mean() / 100 for frame in video.frames]


@pytest.mark.parametrize(("file_fps", "fps"), [(25, 25), (50, 25), (60, 30), (Fraction(30000, 1001), 29.97)])
def test_high_frame_rate_is_downsampled(tmp_path, file_fps, fps):
    frames = encode_times(np.arange(2 * round(file_fps)) / float(file_fps))
    video = read_video(write_video(tmp_path / "clip.mp4", frames, file_fps))
    assert video.fps == pytest.approx(fps, abs=0.01)
    assert video.frame_numbers == list(range(0, len(frames), round(file_fps / fps)))
    assert decode_times(video) == pytest.approx(np.arange(2 * round(fps)) / fps, abs=0.025)
    assert [frame.shape for frame in video.iter_full_size_frames()] == [BLANK_FRAME.shape] * len(video.frames)


def test_variable_frame_rate_is_resampled(tmp_path):
    timestamps = [*range(60), *range(60, 120, 3)]
    video = read_video(write_video(tmp_path / "phone.mp4", encode_times(np.array(timestamps) / 60), 60, timestamps))
    assert decode_times(video) == pytest.approx(np.arange(len(video.frames)) / video.fps, abs=0.06)


def test_reordered_avi_frames_keep_their_times(tmp_path):
    video = read_video(write_video(tmp_path / "clip.avi", encode_times(np.arange(50) / 25), codec="libx264"))
    assert decode_times(video) == pytest.approx(np.arange(50) / 25, abs=0.025)


@pytest.mark.parametrize(
    ("degrees", "hflip", "shape", "corner"),
    [
        (0, True, (360, 640), (0, -1)),
        (90, False, (640, 360), (-1, 0)),
        (-90, False, (640, 360), (0, -1)),
        (180, False, (360, 640), (-1, -1)),
        (90, True, (640, 360), (-1, -1)),
    ],
)
def test_display_matrix_is_applied(tmp_path, degrees, hflip, shape, corner):
    """The stored frame is white at the top left. Rotation is anticlockwise, and is applied before the flip."""
    marked = BLANK_FRAME.copy()
    marked[:16, :16] = 255
    file = write_video(
        tmp_path / "phone.mp4",
        [marked] * 21,
        configure_stream=lambda stream: stream.set_display_rotation(degrees, hflip=hflip),
    )
    frame = read_video(file).frames[0]
    assert frame.shape[:2] == shape
    assert frame[corner].min() > 200


def test_aspect_ratio_is_preserved_for_wide_pixels_and_odd_sizes(tmp_path):
    def set_wide_pixels(stream):
        stream.cctx.sample_aspect_ratio = Fraction(4, 3)

    assert (
        read_video(write_video(tmp_path / "hdv.mp4", [BLANK_FRAME[:, :48]] * 21, configure_stream=set_wide_pixels))
        .frames[0]
        .shape[1]
        == 640
    )
    portrait = read_video(write_video(tmp_path / "odd.mp4", [np.zeros((63, 35, 3), np.uint8)] * 21))
    assert portrait.frames[0].shape == (644, 358, 3)


def test_interlaced_frame_uses_one_field(tmp_path):
    combed = np.zeros((64, 64, 3), np.uint8)
    combed[::2] = 200
    file = write_video(tmp_path / "tv.ts", [combed] * 25, codec="mpeg2video", options={"flags": "+ildct+ilme"})
    assert next(read_video(file).iter_full_size_frames()).min() > 180


def test_metadata_that_is_not_utf8_is_ignored(tmp_path):
    file = write_video(
        tmp_path / "clip.mkv",
        [BLANK_FRAME] * 21,
        configure_stream=lambda stream: stream.metadata.update(title="Muller"),
    )
    assert b"Muller" in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(b"Muller", "Müller".encode("cp1252")))
    assert len(read_video(file).frames) == 21


def test_long_video_without_declared_duration_is_rejected(tmp_path, monkeypatch):
    file = write_video(tmp_path / "long.mp4", [BLANK_FRAME] * 200, fps=5)
    monkeypatch.setattr("av.time_base", 10**12)
    with pytest.raises(UnreadableFileError, match="longer than 30 s"):
        read_video(file)


@pytest.mark.parametrize("extension", ["mp4", "mkv", "avi", "ts"])
def test_corrupt_file_is_decoded_or_rejected(tmp_path, extension):
    rng = np.random.default_rng(0)
    file = write_video(tmp_path / f"clip.{extension}", encode_times(np.arange(21) / 25))
    valid_content, rejected_count = file.read_bytes(), 0
    for _ in range(15):
        content = np.frombuffer(valid_content, np.uint8).copy()
        content[rng.integers(len(content), size=8)] = rng.integers(256, size=8)
        file.write_bytes(content[: rng.integers(len(content) // 2, 2 * len(content))].tobytes())
        try:
            assert len(read_video(file).frames) >= 12
        except UnreadableFileError:
            rejected_count += 1
    assert rejected_count


def test_unusable_files_are_rejected_within_cpu_and_memory_limits(tmp_path):
    clips = tmp_path / "clips"
    clips.mkdir()
    noise = list(np.random.default_rng(0).integers(0, 255, (75, 36, 64, 3), np.uint8))
    valid_content = write_video(tmp_path / "valid.mkv", noise).read_bytes()
    write_video(clips / "long.mp4", [BLANK_FRAME] * 200, fps=5)
    write_video(clips / "short.mp4", [BLANK_FRAME] * 5)
    write_video(clips / "jerky.mp4", [BLANK_FRAME] * 20, fps=10)
    write_video(clips / "dense.mp4", [BLANK_FRAME[:16, :16]] * 8000, fps=1000)
    write_video(clips / "8k.mp4", [np.zeros((4320, 7680, 3), np.uint8)])
    with av.open(str(clips / "sound.mkv"), "w") as container:
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 16000), np.int16), layout="mono")
        silence.sample_rate = 8000
        container.mux(container.add_stream("pcm_s16le", 8000, layout="mono").encode(silence))
    contents = {"empty": b"", "text": b"not a video", "list": b"ffconcat version 1.0\nfile long.mp4"}
    for name, content in (contents | {"half": valid_content[: len(valid_content) // 2]}).items():
        (clips / f"{name}.mp4").write_bytes(content)
    with (clips / "huge.mp4").open("wb") as sparse:
        sparse.write(valid_content)
        sparse.truncate(50 * 1024**3)
    (clips / "labels.csv").write_text("clip,side\nabsent.mp4,\n")
    under = require_command("prlimit", f"--data={2 * 1024**3}", "--cpu=20")
    output = run_program(
        "cleansheet", "gait", "extract", clips, "--home", tmp_path / "lake", under=under, ok=False
    ).stdout
    for rejection in (
        "long.mp4: the video is longer than 30 s",
        "short.mp4: the video is too short",
        "jerky.mp4: the frame rate is 10 fps",
        "dense.mp4: the video has more frames than",
        "8k.mp4: the frame size 7680x4320 is larger than 4K",
        "huge.mp4: the file is over 2 GB",
        "sound.mkv: the file has no video stream",
        "half.mp4: the file is truncated",
        "empty.mp4: the file is empty",
        "text.mp4: the file is corrupt",
        "list.mp4: the file is corrupt",
        "absent.mp4: the file cannot be opened",
    ):
        assert rejection in output
