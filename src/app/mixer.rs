//! The audio mixer: it adds the sounds that are playing into one stream of samples for the host's
//! audio device. Each sound is decoded as it plays.

use std::io::{Seek, SeekFrom};
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rodio::Source;
use rodio::conversions::{ChannelCountConverter, SampleRateConverter};

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Result};

/// The rate of the mixer's output, in samples a second for each channel.
pub const SAMPLE_RATE: u32 = 48_000;
/// The number of channels in the mixer's output.
pub const CHANNELS: u8 = 2;
/// With this many sounds playing, further effects are not started.
const MAX_TRACKS: usize = 32;

/// A decoded sound, in the mixer's rate and with its channels interleaved.
type Samples = Box<dyn Iterator<Item = f32> + Send>;

/// The kind of a sound, which decides its volume and whether a menu pauses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bus {
    Music,
    /// A room's background noise, such as rain.
    Ambience,
    Effect,
    /// The recording of a spoken line. The number tells this saying of it from all others, so that
    /// it can be stopped alone.
    Voice(u64),
}

/// Opens the sound file `name`, and returns its samples in the mixer's rate and channels.
pub fn decode_sound(assets: &Assets, name: &str) -> Result<Samples> {
    let mut stream = assets.stream(name)?;
    // The decoder needs the length to find the padding in the last packet, which would be heard
    // as a gap in a loop.
    let length = stream
        .seek(SeekFrom::End(0))
        .and_then(|length| stream.rewind().map(|()| length));
    let decoder = rodio::Decoder::builder()
        .with_data(stream)
        .with_byte_len(length.unwrap_or_default())
        .with_seekable(true)
        .with_gapless(true)
        .build()
        .map_err(|error| {
            let problem =
                Diagnostic::error("bad-sound", format!("this sound cannot be read: {error}"));
            problem
                .at(Place::file(name))
                .hint("save it as Ogg Vorbis or WAV")
        })?;
    let (mixer_channels, mixer_rate) = const {
        (
            NonZero::new(CHANNELS as u16).unwrap(),
            NonZero::new(SAMPLE_RATE).unwrap(),
        )
    };
    // Not `UniformSourceIterator`, which starts afresh at each packet and stops at an empty one.
    let (channels, rate) = (decoder.channels(), decoder.sample_rate());
    let frames = decoder
        .total_duration()
        .map(|time| (time.as_secs_f64() * f64::from(rate.get())).round() as usize);
    let samples = decoder.take(frames.map_or(usize::MAX, |frames| {
        frames.saturating_mul(channels.get().into())
    }));
    let resampled = SampleRateConverter::new(samples, rate, mixer_rate, channels);
    Ok(Box::new(ChannelCountConverter::new(
        resampled,
        channels,
        mixer_channels,
    )))
}

/// Like [`decode_sound`], but the sound repeats without end.
pub(super) fn decode_looped(assets: &Assets, name: &str) -> Result<Samples> {
    let (first, assets, name) = (decode_sound(assets, name)?, assets.clone(), name.to_owned());
    // It stops at a file with no samples, which would otherwise be repeated for ever.
    let repeats = std::iter::from_fn(move || {
        let mut samples = decode_sound(&assets, &name).ok()?.peekable();
        samples.peek().is_some().then_some(samples)
    });
    Ok(Box::new(first.chain(repeats.flatten())))
}

/// One sound that is playing.
struct Track {
    bus: Bus,
    samples: Samples,
    /// How far it has faded in, from 0 to 1.
    gain: f32,
    /// What is added to `gain` at each sample. It is negative in a fade-out, and the track ends
    /// when the gain reaches 0.
    gain_step: f32,
}

/// The player's volume settings, each as a gain from 0 to 1.
#[derive(Default)]
pub(super) struct Volumes {
    pub music: f32,
    /// The volume of the ambience too.
    pub effects: f32,
    pub voices: f32,
}

/// The state of the mixer: the tracks that are playing, and the controls over them.
#[derive(Default)]
pub(super) struct Playback {
    tracks: Vec<Track>,
    pub volumes: Volumes,
    /// Whether effects and voices are held where they are, as they are while a menu is open.
    pub is_paused: bool,
    /// Whether every sound is held, as it is while the game is in the background.
    pub is_suspended: bool,
}

/// Returns the change of gain per sample that makes a whole fade last `seconds`.
fn gain_step_for(seconds: f32) -> f32 {
    1.0 / (seconds * (SAMPLE_RATE * u32::from(CHANNELS)) as f32).max(1.0)
}

impl Playback {
    /// Starts `samples` on `bus`, fading in over `fade_seconds`.
    pub fn start(&mut self, bus: Bus, samples: Samples, fade_seconds: f32) {
        if bus != Bus::Effect || self.tracks.len() < MAX_TRACKS {
            self.tracks.push(Track {
                bus,
                samples,
                gain: 0.0,
                gain_step: gain_step_for(fade_seconds),
            });
        }
    }

    /// Fades out, over `fade_seconds` at most, each track whose bus `is_stopped` accepts.
    pub fn stop(&mut self, is_stopped: impl Fn(Bus) -> bool, fade_seconds: f32) {
        for track in self.tracks.iter_mut().filter(|track| is_stopped(track.bus)) {
            track.gain_step = track.gain_step.min(-gain_step_for(fade_seconds));
        }
        self.tracks
            .retain(|track| track.gain > 0.0 || track.gain_step > 0.0);
    }

    /// Returns whether a voice is playing and has not been stopped.
    pub fn is_voice_playing(&self) -> bool {
        self.tracks
            .iter()
            .any(|track| matches!(track.bus, Bus::Voice(_)) && track.gain_step > 0.0)
    }
}

/// A handle to the mixer. The game and the host's audio thread each hold a clone.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Playback>>);

impl Mixer {
    /// Locks the mixer's state. The audio thread waits while the guard is held.
    pub(super) fn lock(&self) -> MutexGuard<'_, Playback> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether there is nothing to play, so that a host may pause its audio device until
    /// the next frame.
    pub fn is_silent(&self) -> bool {
        let playback = self.lock();
        playback.is_suspended || playback.tracks.is_empty()
    }

    /// Fills `out` with the next samples, with the channels interleaved.
    pub fn fill(&self, out: &mut [f32]) {
        out.fill(0.0);
        let Playback {
            tracks,
            volumes,
            is_paused,
            is_suspended,
        } = &mut *self.lock();
        tracks.retain_mut(|track| {
            let (volume, can_pause) = match track.bus {
                Bus::Music => (volumes.music, false),
                Bus::Ambience => (volumes.effects, false),
                Bus::Effect => (volumes.effects, true),
                Bus::Voice(_) => (volumes.voices, true),
            };
            // A track that is fading out finishes even in a menu.
            if *is_suspended || (*is_paused && can_pause && track.gain_step > 0.0) {
                return true;
            }
            out.iter_mut().all(|sum| {
                track.gain = (track.gain + track.gain_step).min(1.0);
                let sample = track.samples.next().filter(|_| track.gain > 0.0);
                *sum += sample.unwrap_or(0.0) * track.gain * volume;
                sample.is_some()
            })
        });
        for sum in out {
            *sum = sum.clamp(-1.0, 1.0);
        }
    }
}
