// The page's model: the kit's lines combined with the translator's edits, and every operation that
// changes them. It does not touch the page's elements.
"use strict";

/**
 * @typedef {{id: string, tag: string, name: string, rtl: boolean}} Language
 * @typedef {{layers: number[][], box: number[] | null}} Shot A layer is [image, x, y, w, h].
 * @typedef {"translated" | "draft" | "review" | "untranslated"} Status As the game has it.
 * @typedef {"id" | "base" | "context" | "only" | "stamp" | "text"} FileField
 * @typedef {Record<FileField | "speaker" | "where" | "note" | "was", string>
 *   & {status: Status, shot: Shot | null}} Line A line of the game, as it was exported.
 * @typedef {"todo" | "draft" | "review" | "done"} State A status, with the edit applied.
 */

/**
 * @typedef {object} Kit The data that `kit/mod.rs` embeds in the page.
 * @property {string} title
 * @property {string} game The game's id.
 * @property {Language} base The language that the game is written in.
 * @property {Language} language The language to translate into.
 * @property {Record<string, Variable>} variables
 * @property {Record<PluralKind, PluralRules>} pluralRules The rules of `language`.
 * @property {[number, number]} size The width and height of every screenshot.
 * @property {Line[]} lines
 */

/**
 * @typedef {object} Entry A line with the translator's work on it.
 * @property {Line} line
 * @property {string} text What its field shows.
 * @property {State} state
 * @property {Standing} standing
 * @property {string} yours The text of the translator's edit, if there is one.
 * @property {string[]} earlier The translator's replaced texts, except those shown elsewhere.
 * @property {string} was The older base text, while the line is under review.
 * @property {boolean} hasNewContext Whether its context or speaker has changed since its edit.
 * @property {Problem[]} problems
 * @property {string} [folded] The text that the search looks through, cached by the first search.
 */

/** @type {Record<Status, State>} The state of a line that has no pending edit, by its status. */
const STATE_OF = { translated: "done", draft: "draft", review: "review", untranslated: "todo" };

/**
 * The test for each option of the filter list.
 * @type {Record<string, (entry: Entry) => boolean>}
 */
const FILTERS = {
  all: () => true,
  todo: (entry) => entry.state === "todo",
  draft: (entry) => entry.state === "draft",
  review: (entry) => entry.state === "review",
  done: (entry) => entry.state === "done",
  problems: (entry) => entry.problems.length > 0,
  changed: (entry) => entry.standing !== "none",
  overtaken: (entry) => entry.standing === "overtaken",
};

/** All the lines of a kit with the translator's edits, and how many are in each state. */
class Work {
  /** @type {Map<string, Entry>} By line id, in story order. */
  entries = new Map();
  /** How many entries pass each filter. */
  counts = Object.fromEntries(Object.keys(FILTERS).map((name) => [name, 0]));

  /** @param {Kit} kit */
  constructor(kit) {
    this.kit = kit;
    this.checker = new Checker(kit.variables, kit.pluralRules);
    this.store = new EditStore(kit.game, kit.language.id);
    for (const line of kit.lines) {
      const stored = this.store.edits.get(line.id);
      const edit = stored && observed(stored, line);
      if (edit && edit !== stored) this.store.set(line.id, edit);
      const entry = this.#describe(line);
      this.entries.set(line.id, entry);
      this.#count(entry, 1);
    }
  }

  /** How many edits are for lines that this kit does not have. */
  get orphans() {
    let count = 0;
    for (const [id, { text }] of this.store.edits) if (text && !this.entries.has(id)) count++;
    return count;
  }

  /**
   * Returns the entries that pass `filter` and contain every word of `query`.
   * @param {string} filter
   * @param {string} query
   */
  find(filter, query) {
    const words = fold(query).match(/\S+/g) ?? [];
    const holds = (/** @type {Entry} */ entry, /** @type {string} */ word) => {
      const { base, id, speaker, where } = entry.line;
      entry.folded ??= fold([base, entry.text, id, speaker, where].join("\n"));
      return entry.folded.includes(word);
    };
    const passing = [...this.entries.values()].filter(FILTERS[filter]);
    return passing.filter((entry) => words.every((word) => holds(entry, word)));
  }

  /**
   * Records that `text` is in the entry's field. A blank text, or the game's own, withdraws the
   * edit.
   * @param {Entry} entry
   * @param {string} text
   */
  type({ line, standing }, text) {
    const edit = this.store.edits.get(line.id);
    if (text.trim() && !isSame(text, line.text)) {
      this.set(line.id, revised(edit, line, text, this.store.token));
    } else if (edit && standing === "pending" && !isSame(text, edit.text)) {
      this.set(line.id, withdrawn(edit, line));
    }
  }

  /**
   * Records that the field's text is right for the line as it is now ("Still right").
   * @param {Entry} entry
   */
  confirm({ line, text }) {
    this.set(line.id, revised(this.store.edits.get(line.id), line, text, this.store.token));
  }

  /**
   * Goes back to the game's text, and keeps the translator's as an earlier one.
   * @param {Entry} entry
   */
  revert(entry) {
    this.setAside(entry, entry.yours);
    const edit = this.store.edits.get(entry.line.id);
    if (edit) this.set(entry.line.id, withdrawn(edit, entry.line));
  }

  /**
   * Keeps a text that is about to leave the field as an earlier one, if it is the translator's own.
   * @param {Entry} entry
   * @param {string} text
   */
  setAside({ line }, text) {
    const edit = this.store.edits.get(line.id);
    if (!edit || isSame(text, line.text) || isSame(text, line.base)) return;
    this.set(line.id, withEarlier(edit, [text]));
  }

  /**
   * Stores the edit of a line, and updates its entry.
   * @param {string} id
   * @param {Edit} edit
   */
  set(id, edit) {
    this.store.set(id, edit);
    this.#update(id);
  }

  /**
   * Reads other tabs' changes to these lines, and returns the ids that changed.
   * @param {string[]} ids
   */
  refresh(ids) {
    const changed = this.store.refresh(ids);
    for (const id of changed) this.#update(id);
    return changed;
  }

  /**
   * Recomputes a line's entry and the counts after its edit has changed.
   * @param {string} id
   */
  #update(id) {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.#count(entry, -1);
    Object.assign(entry, this.#describe(entry.line));
    this.#count(entry, 1);
  }

  /**
   * Returns the entry for `line`, given its stored edit.
   * @param {Line} line
   * @returns {Entry}
   */
  #describe(line) {
    const edit = this.store.edits.get(line.id);
    const standing = standingOf(edit, line);
    const pending = standing === "pending" ? edit : undefined;
    const [text, yours] = [pending?.text ?? line.text, edit?.text ?? ""];
    let state = STATE_OF[line.status];
    if (pending) state = isAccepted(pending, line) ? "done" : "review";
    const was = pending && !isSame(pending.base, line.base) ? pending.base : line.was;
    /** @param {string} earlier */
    const isShown = (earlier) => [yours, line.text].some((shown) => isSame(shown, earlier));
    return {
      ...{ line, text, state, standing, yours },
      earlier: edit?.earlier.filter((earlier) => !isShown(earlier)) ?? [],
      was: state === "review" ? was : "",
      hasNewContext: pending ? !hasSameContext(pending, line) : false,
      problems: this.checker.check(text, line),
      folded: undefined,
    };
  }

  /**
   * Adds `step` to the count of each filter that `entry` passes.
   * @param {Entry} entry
   * @param {number} step
   */
  #count(entry, step) {
    for (const name in FILTERS) if (FILTERS[name](entry)) this.counts[name] += step;
  }
}
