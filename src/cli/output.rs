//! Results to standard output, and messages to standard error.
//!
//! Nothing here fails if the reader has gone, as `head` does.

use std::fmt::Display;
use std::io::Write;

use foldhash::HashMap;

use crate::diagnostic::{Diagnostic, Problems};

/// Of one kind, this many are shown in full and the rest are counted.
const MOST_ERRORS: usize = 50;
const MOST_WARNINGS: usize = 5;

pub(super) fn message(text: impl Display) {
    _ = writeln!(anstream::stderr(), "{text}");
}

/// Game text goes out as it is, with no escapes taken out of it.
#[cfg(feature = "tools")]
pub(super) fn result(text: impl Display) {
    _ = write!(std::io::stdout(), "{text}");
}

pub(super) fn problems(problems: &Problems) {
    if !problems.0.is_empty() {
        message(report(problems).trim_end());
    }
}

/// Each problem with its source line, and a count of those left out.
pub(super) fn report(problems: &Problems) -> String {
    let most = |problem: &Diagnostic| {
        if problem.is_error() {
            MOST_ERRORS
        } else {
            MOST_WARNINGS
        }
    };
    let mut counts: HashMap<(&str, &str), usize> = HashMap::default();
    let (mut text, mut cut) = (String::new(), Vec::new());
    for problem in &problems.0 {
        let kind = (
            problem.code,
            problem.language.as_deref().unwrap_or_default(),
        );
        let count = counts.entry(kind).or_default();
        *count += 1;
        if *count <= most(problem) {
            text += &(problem.render() + "\n\n");
        } else if *count == most(problem) + 1 {
            cut.push((kind, most(problem)));
        }
    }
    for (kind @ (code, language), shown) in cut {
        let language = if language.is_empty() {
            String::new()
        } else {
            format!(" in {language}")
        };
        text += &format!(
            "and {} more of the kind `{code}`{language}\n",
            counts[&kind] - shown
        );
    }
    text
}

/// Columns that line up. The first is set left and the others right, except the last, which is
/// left as it is since it may be in any script.
#[cfg(feature = "tools")]
pub(super) fn table<const N: usize>(rows: &[[String; N]]) -> String {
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

/// Runs `job`, with a spinner on a terminal if it takes a while. It is given a way to say what it
/// is doing.
#[cfg(feature = "tools")]
pub(super) fn with_progress<T>(doing: &str, job: impl FnOnce(&(dyn Fn(&str) + Sync)) -> T) -> T {
    use std::sync::mpsc::{RecvTimeoutError, channel};
    use std::time::Duration;

    use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

    let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    let spinner = &ProgressBar::hidden()
        .with_style(style)
        .with_message(doing.to_owned());
    let (running, ended) = channel::<()>();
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
        let _running = running;
        job(&|doing| spinner.set_message(doing.to_owned()))
    })
}

/// `1 line`, `2 lines`.
#[cfg(feature = "tools")]
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// One line for each of the first `most` items, and a count of the rest.
#[cfg(feature = "tools")]
pub(super) fn list(items: impl ExactSizeIterator<Item = String>, most: usize) {
    let more = items.len().saturating_sub(most);
    let lines = items
        .take(most)
        .chain((more > 0).then(|| format!("… and {more} more")));
    result(lines.map(|line| format!("  {line}\n")).collect::<String>());
}

/// A result that has colours, which go only to a terminal.
#[cfg(feature = "tools")]
pub(super) fn styled(text: impl Display) {
    _ = write!(anstream::stdout(), "{text}");
}

/// How many of a kind are listed.
#[cfg(feature = "tools")]
pub(super) const MOST_LISTED: usize = 20;

#[cfg(feature = "tools")]
pub(super) fn failure_if(has_failed: bool) -> std::process::ExitCode {
    u8::from(has_failed).into()
}

/// The parts whose number is not zero, such as `3 new, 1 edited`.
#[cfg(feature = "tools")]
pub(super) fn tally(parts: &[(usize, &str)]) -> String {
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

/// [`problems`], but those that it would only count are named too, on a line each.
#[cfg(feature = "tools")]
pub(super) fn every_problem(Problems(all): &Problems) {
    let mut counts: HashMap<&str, usize> = HashMap::default();
    let (full, brief): (Vec<_>, Vec<_>) = all.iter().cloned().partition(|problem| {
        let count = counts.entry(problem.code).or_default();
        *count += 1;
        *count <= MOST_WARNINGS
    });
    problems(&Problems(full));
    let line = |problem: Diagnostic| {
        Diagnostic {
            hint: None,
            ..problem
        }
        .to_string()
    };
    if !brief.is_empty() {
        message(format!(
            "\n{}",
            brief.into_iter().map(line).collect::<Vec<_>>().join("\n")
        ));
    }
}
