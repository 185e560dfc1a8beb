//! Lists the takes of a game in story order. A *take* is one line for one voice actor to record, so
//! a line that several characters can say has several takes.

use foldhash::HashSet;

use crate::diagnostic::{Diagnostic, Result};
use crate::game::{CharacterId, Game, Id, LineKind, LineRef, MessageValues, Op, ScriptId};
use crate::locale::message::Message;
use crate::locale::{Digest, Value};
use crate::project::Project;
use crate::project::voice::{Recordings, recording_name};

/// The note on a take whose translation is a draft: one that nobody has confirmed.
const DRAFT_NOTE: &str = "This translation is a draft, and may still change.";

/// One line for one actor.
pub(super) struct Take {
    /// The recording's file name without its extension: `SPEAKER_LINEID`.
    pub name: String,
    pub speaker: CharacterId,
    /// A hash of the text as it is stored, with its placeholders. It tells when a recording is
    /// outdated.
    pub digest: Digest,
    /// The text as the actor says it.
    pub text: String,
    /// The line that is said before this one, with the name of its speaker.
    pub cue: String,
    /// The author's note, and any remarks on a text that varies or is a draft.
    pub note: String,
    /// Where the line is said, such as `room/object`.
    pub place: String,
}

/// Returns every script in roughly the order in which a player meets it. Rooms come breadth first
/// from the start, each with its `on enter` first. Scripts that no room leads to come last.
fn scripts_in_order(game: &Game) -> Vec<ScriptId> {
    let (mut rooms, mut order) = (vec![game.start_room], Vec::new());
    let (mut seen_rooms, mut seen) = (
        HashSet::from_iter([game.start_room]),
        vec![false; game.scripts.count()],
    );
    let mut visited = 0;
    while let Some(room) = rooms.get(visited).map(|&room| &game.rooms[room]) {
        let handlers = room
            .objects
            .iter()
            .flat_map(|&object| &game.objects[object].handlers.0)
            .map(|&(_, script)| script);
        let mut pending: Vec<ScriptId> = room
            .enter
            .into_iter()
            .chain(handlers)
            .chain(room.ambient.iter().copied())
            .collect();
        pending.reverse();
        while let Some(script) = pending.pop() {
            if std::mem::replace(&mut seen[script.index()], true) {
                continue;
            }
            order.push(script);
            for step in &game.scripts[script].steps {
                if let Op::Go(next, _) | Op::View(Some(next)) = step.op
                    && seen_rooms.insert(next)
                {
                    rooms.push(next);
                } else if let Op::Call(block) = step.op {
                    pending.push(block);
                }
            }
        }
        visited += 1;
    }
    order.extend(game.scripts.ids().filter(|script| !seen[script.index()]));
    order
}

/// Returns the name of every recording that some line could have, whether or not it is translated
/// yet.
pub(super) fn recording_names(project: &Project) -> HashSet<String> {
    let game = &*project.game;
    let of = |(line, speaker): (LineRef, CharacterId)| {
        let entries = game
            .catalog_line(line, Some(speaker))
            .keys()
            .filter_map(|key| project.catalog.find(key));
        entries.filter_map(move |entry| recording_name(game.characters.name(speaker), &entry))
    };
    game.spoken().flat_map(of).collect()
}

/// Returns the takes in the language of `recordings`, and how many more are left out for lack of a
/// translation. It fails if `dragoman sync` has not yet given a line its id, since a recording is
/// named by its `line_id`.
pub(super) fn in_story_order(
    project: &Project,
    recordings: &Recordings,
) -> Result<(Vec<Take>, usize)> {
    let (game, language) = (&*project.game, recordings.language);
    let vars = game.initial_vars();
    let read = |line: LineRef, speaker: CharacterId| {
        let player = if game.characters[speaker].playable {
            speaker
        } else {
            game.start_player
        };
        project
            .line(
                language,
                line,
                MessageValues {
                    game,
                    vars: &vars,
                    speaker,
                    player,
                },
            )
            .text
    };
    let (mut takes, mut listed, mut untranslated) =
        (Vec::new(), HashSet::default(), HashSet::default());
    for script in scripts_in_order(game) {
        let (mut cue, mut before_dialog) = (String::new(), String::new());
        for step in &game.scripts[script].steps {
            if let Op::Dialog { .. } = step.op {
                before_dialog.clone_from(&cue);
            }
            let Some(id) = step.op.speech() else { continue };
            let (line, speakers) = (&game.lines[id], game.speakers(&game.lines[id]));
            // An option follows what was said before the dialog, and not the option above it.
            if line.kind == LineKind::Choice {
                cue.clone_from(&before_dialog);
            }
            for &speaker in &speakers {
                let unsynced = || {
                    Diagnostic::error(
                        "unsynced",
                        "this line has no `line_id` to name its recording by",
                    )
                    .at(game.place(&line.origin))
                    .hint("run `dragoman sync` first")
                };
                project.catalog.find(line.key).ok_or_else(unsynced)?;
                let Some(entry) = recordings.entry(project, id, speaker) else {
                    untranslated.insert((line.key, speaker));
                    continue;
                };
                let name =
                    recording_name(game.characters.name(speaker), &entry).ok_or_else(unsynced)?;
                if listed.insert(name.clone()) {
                    let written = entry.text(language);
                    // The speaker's gender is known here. Any other placeholder changes during
                    // play.
                    let varying = Message::parse(written).ok().filter(|message| {
                        message.placeholders().any(|p| p.name != "speaker_gender")
                    });
                    let gender = [(
                        "speaker_gender",
                        Value::Word(&game.characters[speaker].gender),
                    )];
                    let text = varying.as_ref().map_or_else(
                        || read(id, speaker),
                        |message| {
                            message
                                .format(&project.languages()[language].id, &gender)
                                .text
                        },
                    );
                    let varied = varying.map(|_| {
                        format!(
                            "The subtitle varies, and one recording serves for all of it: {written}"
                        )
                    });
                    let notes: Vec<String> = Some(line.note.clone())
                        .filter(|note| !note.is_empty())
                        .into_iter()
                        .chain(varied)
                        .chain(
                            entry
                                .translation(language)
                                .is_draft
                                .then(|| DRAFT_NOTE.to_owned()),
                        )
                        .collect();
                    let (digest, place) = (Digest::of(written), line.place.to_string());
                    takes.push(Take {
                        name,
                        speaker,
                        digest,
                        text,
                        cue: cue.clone(),
                        note: notes.join(" "),
                        place,
                    });
                }
            }
            if let Some(&speaker) = speakers.first() {
                cue = format!(
                    "{}: {}",
                    read(game.characters[speaker].name, speaker),
                    read(id, speaker)
                );
            }
        }
    }
    Ok((takes, untranslated.len()))
}
