// The translator's edit of one line, and what it means in a kit that may be newer than it is.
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
 * How an edit stands to a line.
 * - `none`: there is no edit.
 * - `pending`: the game does not have it yet, and the field shows it.
 * - `taken`: the game has its text.
 * - `overtaken`: the game has got another text since, and the field shows that one.
 * @typedef {"none" | "pending" | "taken" | "overtaken"} Standing
 */

/**
 * The edit in a stored value or a line of a download, or null if it holds none.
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

/** A stamp's word such as `@male`, which is part of what a line is, and the rest of the stamp.
 * @param {string} stamp */
function splitStamp(stamp) {
  const words = stamp.trim().split(/\s+/);
  return {
    variant: words.filter((word) => word.startsWith("@")).join(" "),
    rest: words.filter((word) => !word.startsWith("@")).join(" "),
  };
}

/** Whether the line still has the context and variant. @param {Edit} edit @param {Line} line */
function hasSameContext(edit, line) {
  const [then, now] = [splitStamp(edit.stamp), splitStamp(line.stamp)];
  return edit.context === line.context && then.variant === now.variant;
}

/** Whether the edit was made for the line as it is now. @param {Edit} edit @param {Line} line */
const isMadeFor = (edit, line) => isSame(edit.base, line.base) && hasSameContext(edit, line);

/** Whether the game's translation is as it was, too. @param {Edit} edit @param {Line} line */
const isCurrent = (edit, line) => edit.stamp === line.stamp && isMadeFor(edit, line);

/** @param {Edit | undefined} edit @param {Line} line @returns {Standing} */
function standingOf(edit, line) {
  if (!edit?.text) return "none";
  if (isSame(edit.text, line.text)) {
    // "Still right" answers one review. A later review of the line may have the same stamp.
    const confirms = line.status !== "translated" && isCurrent(edit, line) && !edit.isTaken;
    return confirms ? "pending" : "taken";
  }
  const hasNoNews =
    !line.text.trim() ||
    splitStamp(edit.stamp).rest === splitStamp(line.stamp).rest ||
    edit.known.includes(digest(line.text));
  return hasNoNews ? "pending" : "overtaken";
}

/** Whether the edit vouches for its text in the present line. @param {Edit} edit @param {Line} line */
function isAccepted(edit, line) {
  if (standingOf(edit, line) === "taken") {
    return line.status === "translated" && isMadeFor(edit, line);
  }
  return line.status === "review" ? isCurrent(edit, line) : isMadeFor(edit, line);
}

/** The edit, known to improve on `text`. @param {Edit} edit @param {string} text @returns {Edit} */
function withKnown(edit, text) {
  const hash = digest(text);
  return !text || edit.known.includes(hash) ? edit : { ...edit, known: [...edit.known, hash] };
}

/** The edit, with `texts` among its earlier ones. @param {Edit} edit @param {string[]} texts */
function withEarlier(edit, texts) {
  return { ...edit, earlier: [...new Set([...texts, ...edit.earlier])].filter(Boolean) };
}

/** The edit, with what this kit shows of it. @param {Edit} edit @param {Line} line @returns {Edit} */
function observed(edit, line) {
  const standing = standingOf(edit, line);
  if (standing === "taken" && !edit.isTaken) {
    return { ...edit, isTaken: true, known: [digest(edit.text)] };
  }
  return standing === "pending" && !edit.isTaken ? withKnown(edit, line.text) : edit;
}

/**
 * The edit that gives the line `text` in this kit.
 * @param {Edit | undefined} old @param {Line} line @param {string} text @param {string} token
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

/** What is left once the field has the game's text again. @param {Edit} edit @param {Line} line */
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
