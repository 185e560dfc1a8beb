//! Points at values in `game.yaml` and room files, and reports those that are out of range.

use std::ops::RangeInclusive;

use super::{Name, Resolver};
use crate::assets::yaml::{self, Node};
use crate::diagnostic::Span;

/// A node of a YAML file, for saying where an error is. Going to a value that is not there stays
/// at the nearest one that is.
#[derive(Clone, Copy)]
pub(super) struct YamlPlace<'n>(pub &'n Node<'n>);

impl YamlPlace<'_> {
    /// Returns the place of the value under `key` in a map.
    pub fn under(self, key: &str) -> Self {
        Self(self.0.get(key).unwrap_or(self.0))
    }

    /// Returns the place of an item of a list.
    pub fn item(self, index: usize) -> Self {
        Self(self.0.items().get(index).unwrap_or(self.0))
    }

    pub fn span(self) -> Span {
        self.0.span.clone()
    }

    /// Returns `key` of a map as a name, with where the key itself is written.
    pub fn key(self, key: &str) -> Name<'_> {
        let span = self
            .0
            .pair(key)
            .map_or(self.span(), |(key, _)| key.span.clone());
        Name { text: key, span }
    }

    /// Returns `text`, which is the value here, as a name.
    pub fn name(self, text: &str) -> Name<'_> {
        Name {
            text,
            span: self.span(),
        }
    }
}

impl Resolver<'_> {
    /// Reports that the value at `at` is wrong.
    pub(super) fn report_value(&mut self, at: YamlPlace<'_>, message: &str, hint: &str) {
        self.problems
            .push(yaml::bad_value(self.current(), at.0, message, hint));
    }

    /// Returns `value` if it is within `range`. Otherwise reports it, and returns the range's
    /// start.
    pub(super) fn in_range(
        &mut self,
        value: f32,
        range: RangeInclusive<f32>,
        at: YamlPlace<'_>,
    ) -> f32 {
        if range.contains(&value) {
            return value;
        }
        let hint = format!("write a number from {} to {}", range.start(), range.end());
        self.report_value(at, &format!("{value} is out of range"), &hint);
        *range.start()
    }
}
