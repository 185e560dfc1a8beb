//! What the interface does as time passes. Above all, it decides how long a spoken line stays.

use std::time::Duration;

use super::region::ScrollId;
use super::request::Request;
use super::settings::TextSpeed;
use super::state::{LineTimer, Ui};
use super::touch::Touch;
use super::view::View;
use crate::sim::{Command, Utterance};

/// The time that every line is given, for the player to notice it.
const BASE_READING_SECONDS: f32 = 1.4;

/// The further time for each Latin letter, or its equivalent in another script.
const READING_SECONDS_PER_LETTER: f32 = 0.06;

/// How often to check whether a recording has ended, or to move a line that scrolls.
const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// Returns how long `said` stays on screen, or `None` if it waits for the player. A line of an
/// ambient (background) script never waits.
fn reading_time(view: &View<'_>, said: &Utterance) -> Option<Duration> {
    let speed = view.settings.text_speed;
    let languages = [view.language].into_iter().chain(view.second_language());
    let length: f32 = languages
        .map(|language| view.said(language, said).reading_length())
        .sum();
    let waits = speed == TextSpeed::OnClick && view.state.main.speech.as_ref() == Some(said);
    (!waits).then(|| {
        Duration::from_secs_f32(
            (BASE_READING_SECONDS + READING_SECONDS_PER_LETTER * length) * speed.factor(),
        )
    })
}

impl Ui {
    /// Lets `elapsed` pass for notices, long presses and the reading time of spoken lines. Returns
    /// what that asks of the game, such as to end a line.
    pub fn advance(&mut self, view: &View<'_>, elapsed: Duration) -> Vec<Request> {
        self.notices.advance(elapsed);
        let mut requests = self.advance_long_press(view, elapsed);
        requests.extend(self.advance_line_timers(view, elapsed));
        requests
    }

    /// Returns how soon [`Self::advance`] will have something to do, so that the main loop can
    /// sleep until then.
    pub fn next_change(&self, view: &View<'_>) -> Option<Duration> {
        let touch = self.touch.as_ref().and_then(Touch::time_to_long_press);
        [
            self.notices.next_change(),
            touch,
            self.next_line_timer_change(view),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Lets `elapsed` pass for the lines on screen, and scrolls a long one at reading pace. Returns
    /// a request to end each line whose time is up, unless a recording is still playing.
    fn advance_line_timers(&mut self, view: &View<'_>, elapsed: Duration) -> Vec<Request> {
        let before = std::mem::take(&mut self.line_timers);
        let elapsed = if self.is_paused() {
            Duration::ZERO
        } else {
            elapsed
        };
        let mut done = Vec::new();
        for said in view.state.speech() {
            let earlier = before.iter().find(|timer| timer.serial == said.serial);
            let shown_for = earlier.map_or(Duration::ZERO, |timer| timer.shown_for + elapsed);
            self.line_timers.push(LineTimer {
                serial: said.serial,
                shown_for,
            });
            let Some(time) = reading_time(view, said) else {
                continue;
            };
            if let Some(scroll_area) = self
                .scroll_area
                .filter(|scroll_area| scroll_area.id == ScrollId::Speech(said.serial))
            {
                let read = shown_for.div_duration_f32(time)
                    * (scroll_area.max_offset + scroll_area.rect.h);
                let offset = self.scroll_offsets.entry(scroll_area.id).or_default();
                *offset = offset.max(read - scroll_area.rect.h / 2.0);
            }
            if shown_for >= time && !view.is_voice_playing {
                done.push(Request::Play(Command::LineDone(said.serial)));
            }
        }
        let is_on_screen = |serial: u64| view.state.speech().any(|said| said.serial == serial);
        self.scroll_offsets
            .retain(|id, _| !matches!(*id, ScrollId::Speech(serial) if !is_on_screen(serial)));
        done
    }

    /// Returns how soon [`Self::advance_line_timers`] will have something to do.
    fn next_line_timer_change(&self, view: &View<'_>) -> Option<Duration> {
        let is_scrolling = self
            .scroll_area
            .is_some_and(|scroll_area| matches!(scroll_area.id, ScrollId::Speech(_)));
        let left = |said: &Utterance| {
            let timer = self
                .line_timers
                .iter()
                .find(|timer| timer.serial == said.serial);
            let left = reading_time(view, said)?
                .saturating_sub(timer.map_or(Duration::MAX, |timer| timer.shown_for));
            Some(if is_scrolling || view.is_voice_playing {
                POLL_INTERVAL
            } else {
                left
            })
        };
        view.state
            .speech()
            .filter(|_| !self.is_paused())
            .filter_map(left)
            .min()
    }
}
