//! Adds the sounds that are playing into one stream. Each is decoded as it is heard.

use std::io::{Seek, SeekFrom};
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rodio::Source;
use rodio::conversions::{ChannelCountConverter, SampleRateConverter};

use crate::assets::Assets;
use crate::diagnostic::{Diagnostic, Place, Result};

pub const SAMPLE_RATE: u32 = 48_000;
pub const CHANNELS: u8 = 2;
/// More effects than this at once are not started.
const MOST_TRACKS: usize = 32;

type Samples = Box<dyn Iterator<Item = f32> + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bus {
    Music,
    Ambience,
    Effect,
    /// For the line with this serial number.
    Voice(u64),
}

/// The samples of `name`, at the mixer's rate.
pub fn decode_sound(assets: &Assets, name: &str) -> Result<Samples> {
    let mut stream = assets.stream(name)?;
    // The length tells where the last packet's padding starts, which a loop would make audible.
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
    let format = const {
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
    let resampled = SampleRateConverter::new(samples, rate, format.1, channels);
    Ok(Box::new(ChannelCountConverter::new(
        resampled, channels, format.0,
    )))
}

/// The samples of `name`, again and again.
pub(super) fn decode_looped(assets: &Assets, name: &str) -> Result<Samples> {
    let (first, assets, name) = (decode_sound(assets, name)?, assets.clone(), name.to_owned());
    let again = std::iter::from_fn(move || {
        let mut samples = decode_sound(&assets, &name).ok()?.peekable();
        samples.peek().is_some().then_some(samples)
    });
    Ok(Box::new(first.chain(again.flatten())))
}

struct Track {
    bus: Bus,
    samples: Samples,
    gain: f32,
    /// What is added to the gain for each sample. It ends when that brings it to nothing.
    ramp: f32,
}

#[derive(Default)]
pub(super) struct Desk {
    tracks: Vec<Track>,
    /// Of music, effects and voices, from 0 to 1.
    pub volumes: [f32; 3],
    /// Holds effects and voices where they are, as in a menu.
    pub is_paused: bool,
    /// Holds everything.
    pub is_suspended: bool,
}

fn ramp_over(seconds: f32) -> f32 {
    1.0 / (seconds * (SAMPLE_RATE * u32::from(CHANNELS)) as f32).max(1.0)
}

impl Desk {
    pub fn start(&mut self, bus: Bus, samples: Samples, fade_seconds: f32) {
        if bus != Bus::Effect || self.tracks.len() < MOST_TRACKS {
            self.tracks.push(Track {
                bus,
                samples,
                gain: 0.0,
                ramp: ramp_over(fade_seconds),
            });
        }
    }

    pub fn stop(&mut self, which: impl Fn(Bus) -> bool, fade_seconds: f32) {
        for track in self.tracks.iter_mut().filter(|track| which(track.bus)) {
            track.ramp = track.ramp.min(-ramp_over(fade_seconds));
        }
        self.tracks
            .retain(|track| track.gain > 0.0 || track.ramp > 0.0);
    }

    pub fn is_voice_playing(&self) -> bool {
        self.tracks
            .iter()
            .any(|track| matches!(track.bus, Bus::Voice(_)) && track.ramp > 0.0)
    }
}

/// Shared between the game and the host's audio thread.
#[derive(Clone, Default)]
pub struct Mixer(Arc<Mutex<Desk>>);

impl Mixer {
    pub(super) fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a host may stop asking for samples until the next frame.
    pub fn is_silent(&self) -> bool {
        let desk = self.desk();
        desk.is_suspended || desk.tracks.is_empty()
    }

    /// Writes the next samples, with the channels interleaved.
    pub fn fill(&self, out: &mut [f32]) {
        out.fill(0.0);
        let Desk {
            tracks,
            volumes: [music, effects, voices],
            is_paused,
            is_suspended,
        } = &mut *self.desk();
        tracks.retain_mut(|track| {
            let (volume, can_pause) = match track.bus {
                Bus::Music => (*music, false),
                Bus::Ambience => (*effects, false),
                Bus::Effect => (*effects, true),
                Bus::Voice(_) => (*voices, true),
            };
            if *is_suspended || (*is_paused && can_pause && track.ramp > 0.0) {
                return true;
            }
            out.iter_mut().all(|sum| {
                track.gain = (track.gain + track.ramp).min(1.0);
                let sample = track.samples.next().filter(|_| track.gain > 0.0);
                *sum += sample.unwrap_or(0.0) * track.gain * volume;
                sample.is_some()
            })
        });
        out.iter_mut().for_each(|sum| *sum = sum.clamp(-1.0, 1.0));
    }
}
