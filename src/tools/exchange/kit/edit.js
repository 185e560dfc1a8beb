// Pure functions on an edit: the translator's text for one line.
//
// Edits stay in the browser, and the translator may open a newer kit in which the line or the
// game's translation has changed. To detect that, an edit keeps the line's stamp: the hashes of its
// base text and translation that the export wrote (see `exchange/stamp.rs`).
"use strict";

/**
 * @typedef {object} Edit A text, with its line as it was in the kit where the text was typed.
 * @property {string} base
 * @property {string} context
 * @property {string} only
 * @property {string} stamp
 * @property {string} text Empty if the translator has withdrawn it.
 * @property {string} by The token of the browser in which the line was first edited.
 * @property {string[]} known Digests of the texts that this one improves on: the game's when it
 *   was typed, and the translator's own as downloaded. Any other in the game is somebody else's.
 * @property {boolean} isTaken Whether some kit has shown that the game has this text.
 * @property {string[]} earlier The translator's texts that were replaced, newest first.
 * @property {Edit | null} prior The edit from an older kit that returns if this is withdrawn.
 */

/**
 * Whether the game has the translator's edit of a line.
 * - `none`: there is no edit.
 * - `pending`: the game does not have it yet, and the field shows it.
 * - `taken`: the game has its text.
 * - `overtaken`: the game has got another text since, and the field shows that one.
 * @typedef {"none" | "pending" | "taken" | "overtaken"} Standing
 */

/**
 * Returns the edit in a stored value or in a line of a download, or null if it is not valid.
 * @param {any} value
 * @param {string} token For an edit that does not say who made it.
 * @returns {Edit | null}
 */
function toEdit(value, token) {
  const { base, context = "", only = "", stamp = "", text, by, prior } = value ?? {};
  /** @param {unknown} field */
  const isString = (field) => typeof field === "string";
  /** @param {unknown} list @returns {string[]} */
  const strings = (list) => (Array.isArray(list) ? list.filter(isString) : []);
  if (![base, context, only, stamp, text].every(isString)) return null;
  return {
    ...{ base, context, only, stamp },
    text: text.trim() ? text : "",
    by: by && isString(by) ? by : token,
    known: strings(value.known),
    isTaken: value.isTaken === true,
    earlier: strings(value.earlier),
    prior: prior ? toEdit({ ...prior, prior: null }, token) : null,
  };
}

/**
 * Splits a stamp into its `variant`, which is the speaker's gender such as `@male`, and the `rest`,
 * which is the hashes of its texts.
 * @param {string} stamp
 */
function splitStamp(stamp) {
  const words = stamp.trim().split(/\s+/);
  return {
    variant: words.filter((word) => word.startsWith("@")).join(" "),
    rest: words.filter((word) => !word.startsWith("@")).join(" "),
  };
}

/**
 * Whether the line has the same context and speaker's gender as when the edit was made.
 * @param {Edit} edit
 * @param {Line} line
 */
function hasSameContext(edit, line) {
  const [then, now] = [splitStamp(edit.stamp), splitStamp(line.stamp)];
  return edit.context === line.context && then.variant === now.variant;
}

/**
 * Whether the line has the same base text, context and speaker's gender as when the edit was made.
 * @param {Edit} edit
 * @param {Line} line
 */
const isMadeFor = (edit, line) => isSame(edit.base, line.base) && hasSameContext(edit, line);

/**
 * Whether neither the line nor the game's translation has changed since the edit was made.
 * @param {Edit} edit
 * @param {Line} line
 */
const isCurrent = (edit, line) => edit.stamp === line.stamp && isMadeFor(edit, line);

/**
 * Returns whether the game has yet to get the edit, has it, or has got another text since.
 * @param {Edit | undefined} edit
 * @param {Line} line
 * @returns {Standing}
 */
function standingOf(edit, line) {
  if (!edit?.text) return "none";
  if (isSame(edit.text, line.text)) {
    // "Still right" answers one review. A later review of the line may have the same stamp.
    const confirms = line.status !== "translated" && isCurrent(edit, line) && !edit.isTaken;
    return confirms ? "pending" : "taken";
  }
  // The edit is still pending unless the game has a text that the translator has not seen.
  const isGameTextKnown =
    !line.text.trim() ||
    splitStamp(edit.stamp).rest === splitStamp(line.stamp).rest ||
    edit.known.includes(digest(line.text));
  return isGameTextKnown ? "pending" : "overtaken";
}

/**
 * Whether the edit counts as a finished translation of the line as it is now.
 * @param {Edit} edit
 * @param {Line} line
 */
function isAccepted(edit, line) {
  if (standingOf(edit, line) === "taken") {
    return line.status === "translated" && isMadeFor(edit, line);
  }
  return line.status === "review" ? isCurrent(edit, line) : isMadeFor(edit, line);
}

/**
 * Returns the edit with `text` among the texts that it is known to improve on.
 * @param {Edit} edit
 * @param {string} text
 * @returns {Edit}
 */
function withKnown(edit, text) {
  const hash = digest(text);
  return !text || edit.known.includes(hash) ? edit : { ...edit, known: [...edit.known, hash] };
}

/**
 * Returns the edit with `texts` added to its earlier texts, which the translator can bring back.
 * @param {Edit} edit
 * @param {string[]} texts
 */
function withEarlier(edit, texts) {
  return { ...edit, earlier: [...new Set([...texts, ...edit.earlier])].filter(Boolean) };
}

/**
 * Returns the edit updated with what this kit reveals: that the game has taken it, or which text of
 * the game it is pending over. Returns the same object if nothing is new.
 * @param {Edit} edit
 * @param {Line} line
 * @returns {Edit}
 */
function observed(edit, line) {
  const standing = standingOf(edit, line);
  if (standing === "taken" && !edit.isTaken) {
    return { ...edit, isTaken: true, known: [digest(edit.text)] };
  }
  return standing === "pending" && !edit.isTaken ? withKnown(edit, line.text) : edit;
}

/**
 * Returns the edit that results from typing `text` for `line`. `old` is the line's edit so far, and
 * `token` identifies this browser.
 * @param {Edit | undefined} old
 * @param {Line} line
 * @param {string} text
 * @param {string} token
 * @returns {Edit}
 */
function revised(old, line, text, token) {
  const { base, context, only, stamp } = line;
  const { by = token, known = [], earlier = [], prior = null } = old ?? {};
  const edit = { base, context, only, stamp, text, by, known, isTaken: false, earlier, prior };
  const standing = standingOf(old, line);
  if (old && (standing === "taken" || standing === "overtaken")) {
    edit.prior = { ...old, known: [], earlier: [], prior: null };
  }
  const unseen = old && standing === "overtaken" ? [old.text] : [];
  return withKnown(withEarlier(edit, unseen), line.text);
}

/**
 * Returns what is left of an edit once the field has the game's text again: the edit from an older
 * kit that it replaced, or else one with no text.
 * @param {Edit} edit
 * @param {Line} line
 */
function withdrawn(edit, line) {
  const { prior, earlier } = edit;
  const empty = { ...edit, text: "", isTaken: false, prior: null };
  if (!prior) return empty;
  const known = edit.known.filter((hash) => hash !== digest(line.text));
  const restored = { ...prior, known, earlier };
  const canRestore =
    standingOf(edit, line) === "pending" && standingOf(restored, line) !== "pending";
  return canRestore ? restored : withEarlier(empty, [prior.text]);
}
