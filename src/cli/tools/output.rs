//! Printing for the tools: results, lists, tables and a progress spinner. Results go to standard
//! output, and messages to standard error.
//!
//! Write errors are ignored, so that a command still finishes if its output is piped to a program
//! that exits early, such as `head`.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use foldhash::HashMap;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::output::MAX_WARNINGS;
pub(super) use crate::cli::output::{format_problems, print_message, print_problems};
use crate::diagnostic::{Diagnostic, Problems};

/// The most items that are shown of a list that needs no action, such as the new lines of a sync.
pub(super) const MAX_LISTED: usize = 20;

/// Whether a command prints for a person or for a program.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Text,
    Json,
}

impl Format {
    /// Returns the format that a command's `--json` flag asks for.
    pub fn from_json_flag(is_set: bool) -> Self {
        if is_set { Self::Json } else { Self::Text }
    }
}

/// Prints a result to standard output exactly as it is. Escape sequences are not removed, since it
/// may be a game's text.
pub(super) fn print(text: impl Display) {
    _ = write!(std::io::stdout(), "{text}");
}

/// Returns `rows` as lines with their columns aligned. The first column is aligned left and the
/// others right. The last is not padded, since it may be in any script and its width is not known.
pub(super) fn format_table<const N: usize>(rows: &[[String; N]]) -> String {
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let cell = |(column, text): (usize, &String)| match column {
        0 => format!("{text:<0$}", width(column)),
        _ if column == N - 1 => text.clone(),
        _ => format!("{text:>0$}", width(column)),
    };
    rows.iter()
        .map(|row| {
            row.iter()
                .enumerate()
                .map(cell)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
                + "\n"
        })
        .collect()
}

/// Runs `job`, and shows a spinner with `status` on a terminal if it takes a while. `job` is given
/// a function with which to change the status.
pub(super) fn with_progress<T>(status: &str, job: impl FnOnce(&(dyn Fn(&str) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = &ProgressBar::hidden()
        .with_style(style)
        .with_message(status.to_owned());
    let (keep_spinning, ended) = channel::<()>();
    std::thread::scope(|threads| {
        threads.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                if spinner.is_hidden() {
                    spinner.set_draw_target(ProgressDrawTarget::stderr());
                }
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        // Dropping this ends the spinner's thread, also if `job` panics.
        let _keep_spinning = keep_spinning;
        job(&|status| spinner.set_message(status.to_owned()))
    })
}

/// Returns `number` with `noun` in the right form, such as `1 line` or `2 lines`.
pub(super) fn pluralize(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Prints an indented line for each of the first `limit` items, and then a count of the rest.
pub(super) fn print_list(items: impl ExactSizeIterator<Item = String>, limit: usize) {
    let more = items.len().saturating_sub(limit);
    let lines = items
        .take(limit)
        .chain((more > 0).then(|| format!("… and {more} more")));
    print(lines.map(|line| format!("  {line}\n")).collect::<String>());
}

/// Prints a result that has colours to standard output. They are kept only on a terminal.
pub(super) fn print_styled(text: impl Display) {
    _ = write!(anstream::stdout(), "{text}");
}

/// Returns the exit status 1 if `has_failed`, and otherwise 0.
pub(super) fn failure_if(has_failed: bool) -> ExitCode {
    u8::from(has_failed).into()
}

/// Joins the parts whose number is not zero, such as `3 new, 1 edited`. With none it returns `no
/// changes`.
pub(super) fn format_tally(parts: &[(usize, &str)]) -> String {
    let parts: Vec<String> = parts
        .iter()
        .filter(|&&(number, _)| number > 0)
        .map(|(number, what)| format!("{number} {what}"))
        .collect();
    if parts.is_empty() {
        "no changes".to_owned()
    } else {
        parts.join(", ")
    }
}

/// Like [`print_problems`], but leaves none out: past the first few of a code, each gets one line.
pub(super) fn print_every_problem(Problems(all): &Problems) {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    let (full, brief): (Vec<_>, Vec<_>) = all.iter().cloned().partition(|problem| {
        let count = counts.entry(problem.code).or_default();
        *count += 1;
        *count <= MAX_WARNINGS
    });
    print_problems(&Problems(full));
    let line = |problem: Diagnostic| {
        Diagnostic {
            hint: None,
            ..problem
        }
        .to_string()
    };
    if !brief.is_empty() {
        print_message(format!(
            "\n{}",
            brief.into_iter().map(line).collect::<Vec<_>>().join("\n")
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_aligns_every_column_but_the_last() {
        let rows = [["language", "n", ""], ["é", "100", "日本語"]];
        assert_eq!(
            format_table(&rows.map(|row| row.map(str::to_owned))),
            "language    n\né         100  日本語\n"
        );
    }
}
