// Writes and reads the JSON file of the translator's work. The Download button saves it, and both
// `dragoman import` (see `download.rs`) and "Open saved work" read it.
"use strict";

/**
 * @typedef {object} Difference A line for which a file and this browser have different texts.
 * @property {string} id
 * @property {string} base
 * @property {string} here The text in this browser.
 * @property {Edit} saved The file's edit.
 */

/**
 * Returns the name that the download is saved under.
 * @param {Kit} kit
 */
const fileNameOf = (kit) => `${kit.game}.${kit.language.id}.json`;

/**
 * Returns every edit as a line of the file, in story order. Edits of lines that this kit does not
 * have come last.
 * @param {Work} work
 */
function fileLines({ entries, store }) {
  return [...new Set([...entries.keys(), ...store.edits.keys()])].flatMap((id) => {
    const [edit, line] = [store.edits.get(id), entries.get(id)?.line];
    if (!edit?.text) return [];
    const { base, context, only, stamp, by } = edit;
    // Half of a surrogate pair would make import refuse the whole file.
    const text = edit.text.replace(/\p{Surrogate}/gu, "\ufffd");
    return [
      { id, base, context, only, stamp, text, accepted: !line || isAccepted(edit, line), by },
    ];
  });
}

/**
 * Saves all the work as a download, and returns its number of lines.
 * @param {Work} work
 */
function download(work) {
  const lines = fileLines(work);
  const json = JSON.stringify({ dragoman_kit: 1, language: work.kit.language.id, lines }, null, 2);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
  link.download = fileNameOf(work.kit);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  // The game may now take these texts, and a later correction of one must still win over it.
  for (const [id, edit] of work.store.edits) {
    const sent = withKnown(edit, edit.text);
    if (sent !== edit) work.set(id, sent);
  }
  return lines.length;
}

/**
 * Parses a downloaded file. Returns its edits by line id, or the reason why it cannot be opened.
 * @param {Work} work
 * @param {string} json
 * @returns {{edits: Map<string, Edit>} | {refusal: string}}
 */
function readSaved({ kit, store }, json) {
  const file = parseJson(json);
  const { id } = kit.language;
  if (file?.dragoman_kit !== 1 || !Array.isArray(file.lines)) {
    return { refusal: "choose a file that the Download button saved" };
  }
  if (file.language !== id) {
    return { refusal: `that file is for another language (${file.language}, not ${id})` };
  }
  /** @type {Map<string, Edit>} */
  const edits = new Map();
  for (const saved of file.lines) {
    const edit = toEdit(saved, store.token);
    if (!edit?.text || typeof saved.id !== "string") return { refusal: "that file is damaged" };
    edits.set(saved.id, withKnown(edit, edit.text));
  }
  return { edits };
}

/**
 * Whether a file seems to be for another game, because none of its lines is known here. The
 * engine's own texts do not count, since every game has them.
 * @param {Work} work
 * @param {Map<string, Edit>} edits
 */
function isForeign({ entries, store }, edits) {
  const story = [...edits.keys()].filter((id) => !id.startsWith("engine."));
  return story.length > 0 && !story.some((id) => entries.has(id) || store.edits.has(id));
}

/**
 * Sorts a file's edits into `additions`, which replace no work in this browser, and `differences`,
 * which the translator must choose between.
 * @param {Work} work
 * @param {Map<string, Edit>} edits
 */
function compareSaved({ entries, store }, edits) {
  /** @type {Map<string, Edit>} */
  const additions = new Map();
  /** @type {Difference[]} */
  const differences = [];
  for (const [id, saved] of edits) {
    const [edit, line] = [store.edits.get(id), entries.get(id)?.line];
    // A withdrawn edit counts as work too: the translator chose the game's text.
    const here = edit?.text || (line?.text ?? "");
    if (edit && !isSame(here, saved.text)) {
      differences.push({ id, base: line?.base ?? saved.base, here, saved });
    } else if (!edit?.text || (line && isCurrent(saved, line) && !isCurrent(edit, line))) {
      additions.set(id, saved);
    }
  }
  return { additions, differences };
}

/**
 * Takes an edit from a file, and keeps the text that it replaces as an earlier one.
 * @param {Work} work
 * @param {string} id
 * @param {Edit} saved
 */
function adopt(work, id, saved) {
  const [old, line] = [work.store.edits.get(id), work.entries.get(id)?.line];
  const edit = old ? withEarlier(saved, [old.text, ...old.earlier]) : saved;
  work.set(id, line ? observed(edit, line) : edit);
}

/**
 * Takes a file's edit that the translator chose in the dialog, even over a newer text of the game.
 * @param {Work} work
 * @param {Difference} difference
 */
function adoptChosen(work, { id, saved }) {
  const line = work.entries.get(id)?.line;
  if (!line || standingOf(saved, line) !== "overtaken") return adopt(work, id, saved);
  const stamp = isAccepted(saved, line) ? line.stamp : saved.stamp;
  return adopt(work, id, withKnown({ ...saved, stamp }, line.text));
}
