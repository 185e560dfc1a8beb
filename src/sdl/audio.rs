//! The audio device, which plays what the game's mixer gives. Without one, a game plays in silence.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::app::{App, CHANNELS, Mixer, SAMPLE_RATE};

/// Gives SDL's audio thread its samples. It gets the mixer only once the device has opened, and
/// gives silence until then.
pub(super) struct MixerCallback(Option<Mixer>);

impl AudioCallback for MixerCallback {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        match &self.0 {
            Some(mixer) => mixer.fill(out),
            None => out.fill(0.0),
        }
    }
}

/// The state of the audio device.
#[derive(Default)]
pub(super) enum AudioOutput {
    /// The game has had no sound so far.
    #[default]
    NotOpened,
    /// The device, and the mixer that it plays.
    Open(AudioDevice<MixerCallback>, Mixer),
    /// The device could not be opened, and is not tried again.
    Unavailable,
}

impl AudioOutput {
    /// Opens the device when the game first has sound, and pauses it while the mixer is silent.
    pub fn update(&mut self, sdl: &sdl2::Sdl, app: &mut App) {
        match self {
            Self::NotOpened if app.has_sound() => {
                let spec = AudioSpecDesired {
                    freq: Some(SAMPLE_RATE as i32),
                    channels: Some(CHANNELS),
                    samples: Some(1024),
                };
                *self = match sdl
                    .audio()
                    .and_then(|audio| audio.open_playback(None, &spec, |_| MixerCallback(None)))
                {
                    Ok(mut device) => {
                        let mixer = app.connect_sound();
                        device.lock().0 = Some(mixer.clone());
                        Self::Open(device, mixer)
                    }
                    Err(error) => {
                        log::info!("no sound: {error}");
                        Self::Unavailable
                    }
                };
            }
            Self::Open(device, mixer) if mixer.is_silent() => device.pause(),
            Self::Open(device, _) => device.resume(),
            Self::NotOpened | Self::Unavailable => {}
        }
    }
}
