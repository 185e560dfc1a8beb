//! The audio device. A game plays on in silence without one.

use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use crate::app::{App, CHANNELS, Mixer, SAMPLE_RATE};

/// Filled in once the device has opened.
pub(super) struct Feed(Option<Mixer>);

impl AudioCallback for Feed {
    type Channel = f32;

    fn callback(&mut self, out: &mut [f32]) {
        match &self.0 {
            Some(mixer) => mixer.fill(out),
            None => out.fill(0.0),
        }
    }
}

#[derive(Default)]
pub(super) enum Speaker {
    /// The game has had no sound so far.
    #[default]
    Unneeded,
    Open(AudioDevice<Feed>, Mixer),
    Missing,
}

impl Speaker {
    /// Opens the device when the game first has sound, and rests it while there is none.
    pub fn follow(&mut self, sdl: &sdl2::Sdl, app: &mut App) {
        match self {
            Self::Unneeded if app.has_sound() => {
                let spec = AudioSpecDesired {
                    freq: Some(SAMPLE_RATE as i32),
                    channels: Some(CHANNELS),
                    samples: Some(1024),
                };
                *self = match sdl
                    .audio()
                    .and_then(|audio| audio.open_playback(None, &spec, |_| Feed(None)))
                {
                    Ok(mut device) => {
                        let mixer = app.connect_sound();
                        device.lock().0 = Some(mixer.clone());
                        Self::Open(device, mixer)
                    }
                    Err(error) => {
                        log::info!("no sound: {error}");
                        Self::Missing
                    }
                };
            }
            Self::Open(device, mixer) if mixer.is_silent() => device.pause(),
            Self::Open(device, _) => device.resume(),
            Self::Unneeded | Self::Missing => {}
        }
    }
}
