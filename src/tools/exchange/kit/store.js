// Keeps the translator's edits in the browser's `localStorage`. Other tabs share that storage, and
// it may be full or switched off, so no failure of it may lose what was typed.
"use strict";

/** The storage key of the token that identifies this browser. */
const TOKEN_KEY = "dragoman/by";

/**
 * Returns the stored value of `key`.
 * @param {string} key
 * @returns {string | null} Null if it is not there or cannot be read.
 */
function readStored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Stores `value` under `key`, without throwing if the browser refuses.
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether it was stored.
 */
function writeStored(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns every key in the storage, or none if it cannot be read.
 * @returns {string[]}
 */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** Returns 16 random hexadecimal digits. */
function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns an edit as JSON. Empty fields are left out, since the storage is small.
 * @param {Edit} edit
 */
function toStored(edit) {
  return JSON.stringify(edit, (_, value) => {
    const isEmpty = value === null || value === false || (Array.isArray(value) && !value.length);
    return isEmpty ? undefined : value;
  });
}

/** The edits of one game in one language, each under a key of its own. It never removes a key. */
class EditStore {
  /** @type {Map<string, Edit>} By line id, including lines that this kit does not have. */
  edits = new Map();
  /** @type {Set<string>} The lines whose last change the browser would not store. */
  unsaved = new Set();
  /** Identifies this browser in a download, so that import can tell two translators apart. */
  token = readStored(TOKEN_KEY) || randomToken();
  /** @type {Map<string, string>} Each line's stored value, as this tab last read or wrote it. */
  #seen = new Map();
  /** Whether the token could be stored, which shows whether the storage works at all. */
  #hasToken = writeStored(TOKEN_KEY, this.token);
  /** The start of the storage keys of this game and language. A line's id follows it. */
  #prefix;

  /** @param {string} game @param {string} language */
  constructor(game, language) {
    this.#prefix = `dragoman/${encodeURIComponent(game)}/${language}/`;
    this.refresh(this.idsAt(null));
  }

  /** Whether the browser is refusing to keep work. */
  get isFailing() {
    return !this.#hasToken || this.unsaved.size > 0;
  }

  /**
   * Returns the ids of the lines that are stored under `key`.
   * @param {string | null} key Null for every key.
   */
  idsAt(key) {
    const ids = (key === null ? storedKeys() : [key])
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return key === null ? [...new Set([...this.edits.keys(), ...ids])] : ids;
  }

  /**
   * Sets the edit of a line, and stores it if the browser allows.
   * @param {string} id
   * @param {Edit} edit
   */
  set(id, edit) {
    this.edits.set(id, edit);
    if (!this.#write(id)) return;
    // There may be room again for what failed before.
    this.#hasToken ||= writeStored(TOKEN_KEY, this.token);
    for (const other of this.unsaved) if (!this.#write(other)) break;
  }

  /** Reads what other tabs stored, and returns the ids that changed. @param {string[]} ids */
  refresh(ids) {
    const changed = [];
    for (const id of ids) {
      const value = readStored(this.#prefix + id);
      if (this.unsaved.has(id) || value === this.#seen.get(id)) continue;
      const edit = toEdit(parseJson(value), this.token);
      if (edit && value) {
        this.#seen.set(id, value);
        this.edits.set(id, edit);
        changed.push(id);
      } else if (this.edits.has(id)) {
        // The storage was cleared, so this tab may have the only copy.
        this.#hasToken = writeStored(TOKEN_KEY, this.token);
        this.#write(id);
      }
    }
    return changed;
  }

  /**
   * Stores a line's edit, and returns whether that worked. A text that another tab has stored
   * meanwhile is kept among the edit's earlier texts.
   * @param {string} id
   */
  #write(id) {
    let edit = this.edits.get(id);
    if (!edit) return true;
    const found = readStored(this.#prefix + id);
    const other = found === this.#seen.get(id) ? null : toEdit(parseJson(found), this.token);
    if (other) edit = withEarlier(edit, [other.text, ...other.earlier]);
    this.edits.set(id, edit);
    const value = toStored(edit);
    if (!writeStored(this.#prefix + id, value)) {
      this.unsaved.add(id);
      return false;
    }
    this.#seen.set(id, value);
    this.unsaved.delete(id);
    return true;
  }
}
