// The translator's edits: where each line stands, keeping them in the browser, and their file.
"use strict";

/**
 * @typedef {{id: string, tag: string, name: string, rtl: boolean}} Language
 * @typedef {{layers: number[][], box: number[] | null}} Shot A layer is [image, x, y, w, h].
 * @typedef {"id" | "base" | "context" | "only" | "stamp" | "text"} FileField
 * @typedef {Record<Exclude<FileField, "id">, string>} Edit A text, and its line as it was then.
 * @typedef {Record<FileField | "speaker" | "where" | "note" | "was", string>
 *   & {status: "translated" | "review" | "untranslated", shot: Shot | null}} Line
 *
 * @typedef {object} Kit
 * @property {string} title
 * @property {string} game
 * @property {Language} base
 * @property {Language} language
 * @property {Record<string, Variable>} variables
 * @property {[number, number]} size
 * @property {Line[]} lines
 *
 * @typedef {object} Entry A line with the translator's work on it.
 * @property {Line} line
 * @property {string} text
 * @property {string} was The older base text, while the line is under review.
 * @property {"todo" | "review" | "done"} state
 * @property {Problem[]} problems
 * @property {boolean} isChanged
 * @property {string} [folded] What a search looks through, once one has.
 */

/** @type {Record<string, (entry: Entry) => boolean>} */
const FILTERS = {
  all: () => true,
  todo: (entry) => entry.state === "todo",
  review: (entry) => entry.state === "review",
  done: (entry) => entry.state === "done",
  problems: (entry) => entry.problems.length > 0,
  changed: (entry) => entry.isChanged,
};

/** Latin, Greek and Cyrillic accents, and the optional marks of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]/g;
/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };

/** Without case or accents. @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize();
  return bare.replace(/[ßæœøłđıς’]/g, (letter) => LETTERS[letter]);
}

/** Whether import takes the two for one text. @param {string} a @param {string} b */
function isSame(a, b) {
  const canonical = (/** @type {string} */ text) => text.trim().normalize().replace(/\r\n?/g, "\n");
  return a === b || canonical(a) === canonical(b);
}

/** The edit in `value`, or null if it holds none. @param {any} value @returns {Edit | null} */
function toEdit(value) {
  const { base, context = "", only = "", stamp = "", text } = value ?? {};
  const edit = { base, context, only, stamp, text };
  return Object.values(edit).every((field) => typeof field === "string") && text.trim()
    ? edit
    : null;
}

/** @param {string | null} json @returns {any} Null if it is not JSON. */
function parseJson(json) {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return null;
  }
}

/** Whether the kit already holds all that `edit` says. @param {Edit} edit @param {Line} line */
function isAbsorbed(edit, line) {
  // "Still right" leaves the text as it is, and matters for as long as this same review is open.
  const confirms =
    line.status === "review" && edit.stamp === line.stamp && isSame(edit.base, line.base);
  return !confirms && isSame(edit.text, line.text);
}

class Work {
  /** @type {Map<string, Entry>} By line id, in story order. */
  entries = new Map();
  /** @type {Map<string, Edit>} By line id, including lines that this kit no longer has. */
  edits = new Map();
  /** @type {Set<string>} The lines whose last change the browser would not store. */
  unsaved = new Set();
  /** How many entries pass each filter. */
  counts = Object.fromEntries(Object.keys(FILTERS).map((name) => [name, 0]));
  hasStorage = true;

  /** @param {Kit} kit */
  constructor(kit) {
    this.kit = kit;
    this.checker = new Checker(kit.variables, kit.language.tag);
    this.prefix = `dragoman/${encodeURIComponent(kit.game)}/${kit.language.id}/`;
    this.fileName = `${kit.game}.${kit.language.id}.json`;
    try {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
        const edit = toEdit(parseJson(localStorage.getItem(key)));
        if (edit) this.edits.set(key.slice(this.prefix.length), edit);
      }
      localStorage.setItem("dragoman/probe", "1");
      localStorage.removeItem("dragoman/probe");
    } catch {
      this.hasStorage = false;
    }
    for (const line of kit.lines) {
      const edit = this.edits.get(line.id);
      if (edit && isAbsorbed(edit, line)) this.#keep(line.id, null);
      const entry = this.#describe(line);
      this.entries.set(line.id, entry);
      this.#count(entry, 1);
    }
  }

  /** How many edits are for lines that this kit no longer has. */
  get orphans() {
    return this.edits.size - this.counts.changed;
  }

  /** Those that pass and hold every word. @param {string} filter @param {string} query */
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

  /** A blank, like the kit's own text, is no edit. @param {Entry} entry @param {string} text */
  type({ line }, text) {
    this.#keep(line.id, isSame(text, line.text) ? null : toEdit({ ...line, text }));
  }

  /** Takes the present text as right for the present base text. @param {Entry} entry */
  confirm({ line, text }) {
    this.#keep(line.id, toEdit({ ...line, text }));
  }

  /** Takes another tab's change, and returns the ids touched. @param {StorageEvent} event */
  follow({ key }) {
    if (key !== null && !key.startsWith(this.prefix)) return [];
    const touched = key === null ? [...this.edits.keys()] : [key.slice(this.prefix.length)];
    const ids = touched.filter((id) => !this.unsaved.has(id));
    for (const id of ids) this.#set(id, toEdit(parseJson(localStorage.getItem(this.prefix + id))));
    return ids;
  }

  /** The file that `dragoman import` reads. */
  toFile() {
    const ids = new Set([...this.entries.keys(), ...this.edits.keys()]);
    const lines = [...ids].flatMap((id) => {
      const edit = this.edits.get(id);
      return edit ? [{ id, ...edit, accepted: this.entries.get(id)?.state !== "review" }] : [];
    });
    return (
      JSON.stringify({ dragoman_kit: 1, language: this.kit.language.id, lines }, null, 2) + "\n"
    );
  }

  /**
   * Adds the edits of a downloaded file, and says how it went. A refused file changes nothing.
   * @param {string} json
   * @param {(question: string) => boolean} ask
   */
  load(json, ask) {
    const file = parseJson(json);
    const { id } = this.kit.language;
    if (file?.dragoman_kit !== 1 || !Array.isArray(file.lines)) {
      return "Not opened: choose a file that the Download button saved.";
    }
    if (file.language !== id) {
      return `Not opened: that file is for another language (${file.language}, not ${id}).`;
    }
    /** @type {Map<string, Edit>} */
    const edits = new Map();
    for (const saved of file.lines) {
      const edit = toEdit(saved);
      if (!edit || typeof saved.id !== "string") return "Not opened: that file is damaged.";
      edits.set(saved.id, edit);
    }
    const story = [...edits.keys()].filter((id) => !id.startsWith("engine."));
    const isForeign = story.length > 0 && !story.some((id) => this.entries.has(id));
    if (isForeign && !ask("That file seems to be for another game. Open it anyway?")) {
      return "Not opened.";
    }
    for (const [id, edit] of edits) {
      const line = this.entries.get(id)?.line;
      if (line && isAbsorbed(edit, line)) edits.delete(id);
    }
    const clashes = [...edits].filter(
      ([id, { text }]) => !isSame(text, this.edits.get(id)?.text ?? text),
    );
    const question =
      `The file differs from your work here in ${countLines(clashes.length)}.\n\n` +
      "Press OK to use the file's text there, or Cancel to keep what is here.";
    if (clashes.length > 0 && !ask(question)) clashes.forEach(([id]) => edits.delete(id));
    for (const [id, edit] of edits) this.#keep(id, edit);
    return `Loaded ${countLines(edits.size)}.`;
  }

  /** Sets an edit and stores it. @param {string} id @param {Edit | null} edit */
  #keep(id, edit) {
    this.#set(id, edit);
    this.unsaved.add(id);
    if (!this.#store(id)) return;
    // There may be room again for what failed before.
    for (const other of this.unsaved) if (!this.#store(other)) break;
  }

  /** @param {string} id */
  #store(id) {
    const edit = this.edits.get(id);
    try {
      if (edit) localStorage.setItem(this.prefix + id, JSON.stringify(edit));
      else localStorage.removeItem(this.prefix + id);
    } catch {
      return false;
    }
    if (edit) this.hasStorage = true;
    this.unsaved.delete(id);
    return true;
  }

  /** @param {string} id @param {Edit | null} edit */
  #set(id, edit) {
    if (edit) this.edits.set(id, edit);
    else this.edits.delete(id);
    const entry = this.entries.get(id);
    if (!entry) return;
    this.#count(entry, -1);
    Object.assign(entry, this.#describe(entry.line));
    this.#count(entry, 1);
  }

  /** @param {Line} line @returns {Entry} */
  #describe(line) {
    const edit = this.edits.get(line.id);
    const text = edit?.text ?? line.text;
    const isInReview = edit ? !isSame(edit.base, line.base) : line.status === "review";
    const isDone = edit || line.status === "translated";
    return {
      line,
      text,
      was: isInReview ? (edit?.base ?? line.was) : "",
      state: isInReview ? "review" : isDone ? "done" : "todo",
      problems: this.checker.check(text, line),
      isChanged: Boolean(edit),
      folded: undefined,
    };
  }

  /** @param {Entry} entry @param {number} step */
  #count(entry, step) {
    for (const name in FILTERS) if (FILTERS[name](entry)) this.counts[name] += step;
  }
}

/** @param {number} count */
const countLines = (count) => (count === 1 ? "1 line" : `${count} lines`);

/** Hands the work to the browser as a download. @param {Work} work */
function download(work) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([work.toFile()], { type: "application/json" }));
  link.download = work.fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
