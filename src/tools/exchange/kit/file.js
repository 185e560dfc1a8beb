// The file that Download saves, `dragoman import` reads and "Open saved work" brings back.
"use strict";

/**
 * @typedef {object} Difference A line for which a file and this browser have different texts.
 * @property {string} id
 * @property {string} base
 * @property {string} here
 * @property {Edit} saved
 */

/** @param {Kit} kit */
const fileNameOf = (kit) => `${kit.game}.${kit.language.id}.json`;

/** Every edit as a line of the file, in story order. @param {Work} work */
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

/** Hands all the work to the browser as a download, and counts its lines. @param {Work} work */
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
 * The edits of a downloaded file by line id, or why it cannot be opened.
 * @param {Work} work @param {string} json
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

/** Whether a file seems to be for another game. @param {Work} work @param {Map<string, Edit>} edits */
function isForeign({ entries, store }, edits) {
  const story = [...edits.keys()].filter((id) => !id.startsWith("engine."));
  return story.length > 0 && !story.some((id) => entries.has(id) || store.edits.has(id));
}

/**
 * Sorts a file's edits into those that replace no work here, and those that would.
 * @param {Work} work @param {Map<string, Edit>} edits
 */
function compareSaved({ entries, store }, edits) {
  /** @type {Map<string, Edit>} */
  const additions = new Map();
  /** @type {Difference[]} */
  const differences = [];
  for (const [id, saved] of edits) {
    const [edit, line] = [store.edits.get(id), entries.get(id)?.line];
    // To have withdrawn an edit is work too.
    const here = edit?.text || (line?.text ?? "");
    if (edit && !isSame(here, saved.text)) {
      differences.push({ id, base: line?.base ?? saved.base, here, saved });
    } else if (!edit?.text || (line && isCurrent(saved, line) && !isCurrent(edit, line))) {
      additions.set(id, saved);
    }
  }
  return { additions, differences };
}

/** Takes a file's edit, and keeps the text here as an earlier one.
 * @param {Work} work @param {string} id @param {Edit} saved */
function adopt(work, id, saved) {
  const [old, line] = [work.store.edits.get(id), work.entries.get(id)?.line];
  const edit = old ? withEarlier(saved, [old.text, ...old.earlier]) : saved;
  work.set(id, line ? observed(edit, line) : edit);
}

/** Takes a file's edit that the translator chose, even over a newer text of the game's.
 * @param {Work} work @param {Difference} difference */
function adoptChosen(work, { id, saved }) {
  const line = work.entries.get(id)?.line;
  if (!line || standingOf(saved, line) !== "overtaken") return adopt(work, id, saved);
  const stamp = isAccepted(saved, line) ? line.stamp : saved.stamp;
  return adopt(work, id, withKnown({ ...saved, stamp }, line.text));
}
