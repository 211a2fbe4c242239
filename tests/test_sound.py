"""Sound has the level and the moment that a browser would give it."""

import av
import numpy as np
import pytest
from media_samples import level, onset, silence, steady, tone, write_clip, write_sound
from support import BOX

from html_video_core.testing import SAMPLE_RATE, read_frames, read_sound

CLICK_AND_FLASH = """<script>setTimeout(() => {
    new Audio("%s").play(); document.body.style.background = "white" }, 2000)</script>"""


@pytest.fixture
def sounds(studio):
    write_sound(studio.folder / "page/low.wav", tone(3))
    write_sound(studio.folder / "page/high.wav", tone(3, 1000))
    return lambda page, **options: read_sound(studio.render(page, **options))


def near(expected):
    return pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("name", "rate", "output", "codec"),
    [
        ("a.wav", 48000, "out.mp4", "aac"),
        ("a.mp3", 44100, "out.webm", "opus"),
        ("a.m4a", 44100, "out.mov", "aac"),
        ("a.ogg", 48000, "out.mp4", "aac"),
    ],
)
def test_a_click_and_a_flash_coincide(studio, name, rate, output, codec):
    write_sound(studio.folder / "page" / name, tone(0.2, 2000), rate=rate)
    path = studio.render(CLICK_AND_FLASH % name, output=output, duration=2.5)
    assert np.argmax(read_frames(path)[:, 0, 0, 0] > 128) == 20
    assert onset(read_sound(path)) == pytest.approx(2, abs=0.002)
    with av.open(path) as container:
        assert container.streams.audio[0].name == codec
        assert container.duration / av.time_base == pytest.approx(2.5, abs=0.03)


def test_a_click_ten_minutes_in_is_still_on_time(studio):
    write_sound(
        studio.folder / "page/long.wav", silence(599), tone(0.2, 2000), silence(0.8), rate=8000
    )
    path = studio.render('<audio src="long.wav" autoplay></audio>', duration=None, fps=1, start=598)
    assert onset(read_sound(path)) == pytest.approx(1, abs=0.002)


def test_mono_is_at_full_level_on_both_sides_and_tracks_add(sounds):
    sound = sounds(
        '<audio src="low.wav" autoplay></audio><audio id="b" src="high.wav" autoplay></audio><script>b.volume = 0.5</script>'
    )
    assert [
        level(sound, 0.2, 1.2, hertz, side) for hertz in (440, 1000) for side in (0, 1)
    ] == near([0.5, 0.5, 0.25, 0.25])


def test_volume_mute_pause_and_seek_take_effect_when_they_happen(sounds, studio):
    write_sound(studio.folder / "page/a.wav", tone(2), tone(1, 1000))
    sound = sounds(
        """<audio id="a" src="a.wav" autoplay></audio><script>
        setTimeout(() => a.volume = 0.4, 250); setTimeout(() => a.muted = true, 500);
        setTimeout(() => { a.muted = false; a.currentTime = 2 }, 750); setTimeout(() => a.pause(), 1000);
        setTimeout(() => a.play(), 1250); setTimeout(() => a.remove(), 1500)</script>""",
        duration=1.8,
    )
    quarters = [(n / 4 + 0.02, n / 4 + 0.22) for n in range(7)]
    assert [level(sound, *each) for each in quarters] == near([0.5, 0.2, 0, 0, 0, 0, 0])
    assert [level(sound, *each, 1000) for each in quarters] == near([0, 0, 0, 0.2, 0, 0.2, 0])


def test_a_loop_repeats_and_a_faster_rate_keeps_its_pitch(sounds, studio):
    write_sound(studio.folder / "page/a.wav", silence(0.3), tone(0.1, 2000))
    sound = sounds('<audio src="a.wav" autoplay loop></audio>')
    assert [onset(sound, after) for after in (0, 0.45, 0.85)] == pytest.approx(
        [0.3, 0.7, 1.1], abs=0.002
    )
    sound = sounds(
        '<audio id="a" src="low.wav" autoplay></audio><script>a.playbackRate = 3</script>'
    )
    assert (level(sound, 0.3, 0.35), level(sound, 1.1, 1.4)) == pytest.approx((0.5, 0), abs=0.05)


def test_loud_tracks_do_not_clip(sounds):
    sound = sounds('<audio src="low.wav" autoplay></audio>' * 4)
    assert np.abs(sound).max() < 1
    assert level(sound, 0.2, 1.2) > 0.85
    assert level(sound, 0.2, 1.2, 3 * 440) < 0.01  # Flat tops would make this harmonic.


def test_a_clips_sound_plays_unless_it_is_muted(studio):
    write_clip(
        studio.folder / "page/a.mp4",
        steady(30, 30),
        sound=np.concatenate([silence(0.5), tone(0.5, 2000)]),
    )
    assert onset(
        read_sound(studio.render('<video src="a.mp4" autoplay></video>'))
    ) == pytest.approx(0.5, abs=0.002)
    studio.render('<video src="a.mp4" autoplay muted></video>')
    assert not studio.result.has_audio


def test_a_range_has_its_own_second_of_a_long_soundtrack(sounds, studio):
    track = write_sound(studio.folder / "track.wav", tone(1), tone(1, 1000), tone(20))
    sound = sounds(BOX, audio=[track], duration=10, start=1, end=2)
    assert sound.shape[1] / SAMPLE_RATE == pytest.approx(1, abs=0.025)
    assert (level(sound, 0, 1, 1000), level(sound, 0, 1)) == near((0.5, 0))


def test_added_sound_takes_an_offset_a_trim_a_gain_fades_and_a_loop(sounds, studio):
    track = write_sound(studio.folder / "track.wav", tone(1, 1000), tone(0.25))
    options = {
        "at": 0.5,
        "start": 1,
        "duration": 2,
        "volume_db": -6.02,
        "fade_in": 0.5,
        "fade_out": 0.5,
        "loop": True,
    }
    sound = sounds(
        BOX,
        audio=[track],
        duration=3,
        **{f"audio_{name}": value for name, value in options.items()},
    )
    assert [level(sound, n / 2, n / 2 + 0.5) for n in range(6)] == near(
        [0, 0.125, 0.25, 0.25, 0.125, 0]
    )
    assert level(sound, 0, 3, 1000) == near(0)


def test_web_audio_is_recorded(sounds):
    sound = sounds(
        """<script>setTimeout(() => {
          const context = new AudioContext(), beep = context.createOscillator(), gain = context.createGain();
          gain.gain.value = 0.5; beep.frequency.value = 1000; beep.connect(gain).connect(context.destination);
          beep.start(context.currentTime + 0.2); setTimeout(() => gain.disconnect(), 700);
        }, 300)</script>"""
    )
    assert onset(sound) == pytest.approx(0.5, abs=0.004)
    assert (level(sound, 0.55, 0.95, 1000), level(sound, 1.05, 1.45, 1000)) == near((0.5, 0))


def test_an_analyser_hears_an_audio_element(sounds, studio):
    sound = sounds(
        """<audio id="a" src="low.wav"></audio><script>
        const context = new AudioContext(), analyser = context.createAnalyser(), wave = new Float32Array(512);
        context.createMediaElementSource(a).connect(analyser).connect(context.destination);
        setTimeout(() => a.play(), 500);
        setInterval(() => { analyser.getFloatTimeDomainData(wave);
          document.body.style.background = Math.max(...wave) > 0.3 ? "white" : "black" }, 50)</script>"""
    )
    assert (level(sound, 0, 0.45), level(sound, 0.55, 1.4)) == near((0, 0.5))
    assert np.argmax(read_frames(studio.result.output_path)[:, 0, 0, 0] > 128) == 6


def test_sound_that_cannot_be_used_is_refused_or_reported(sounds, studio):
    assert "not a sound" in studio.failure(BOX, audio=[studio.write("a.mp3", "text")]).message
    assert (
        studio.failure(BOX, audio=[studio.folder / "page/low.wav"], output="out.gif").code
        == "unsupported-format"
    )
    studio.render('<audio src="low.wav" autoplay></audio>', output="out.gif", duration=0.2)
    assert studio.warnings("sound-left-out")
