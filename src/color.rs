//! Colours, and their hexadecimal notation in game files and messages.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity, written like "#ffc566".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "tools", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const BLACK: Self = Self::rgb(0x000000);
    #[doc(hidden)]
    pub const WHITE: Self = Self::rgb(0xffffff);

    /// Returns the opaque colour `0xrrggbb`.
    pub(crate) const fn rgb(hex: u32) -> Self {
        Self((hex << 8 | 0xff).to_be_bytes())
    }

    /// Returns this colour with the opacity `alpha`, where 255 is opaque.
    pub(crate) const fn with_alpha(self, alpha: u8) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, alpha])
    }

    /// Interpolates linearly: a `share` of 0 gives this colour, and 1 gives `other`.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// Returns near-black or white, whichever stands out against this colour.
    pub(crate) fn contrasting(self) -> Self {
        let [red, green, blue, _] = self.0.map(f32::from);
        let is_light = 0.299 * red + 0.587 * green + 0.114 * blue > 100.0;
        if is_light {
            Self::rgb(0x100c18)
        } else {
            Self::WHITE
        }
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            // Multiplying by 0x11 doubles each digit, so #fc6 is #ffcc66.
            (3, Ok(hex)) => Ok(Self::rgb(
                ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | hex & 0xf) * 0x11,
            )),
            (6, Ok(hex)) => Ok(Self::rgb(hex)),
            (8, Ok(hex)) => Ok(Self(hex.to_be_bytes())),
            _ => Err(format!(
                "`{text}` is not a colour: write one like \"#ffcc66\", in quotes"
            )),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("#{:08x}", u32::from_be_bytes(color.0))
    }
}
