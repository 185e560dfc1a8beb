// Keeps edits in the browser's storage, which other tabs share and which may be full or off.
"use strict";

const TOKEN_KEY = "dragoman/by";

/** @param {string} key @returns {string | null} Null if it is not there or cannot be read. */
function readStored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value @returns {boolean} Whether it was stored. */
function writeStored(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} */
function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An edit as JSON, without its empty fields, since storage is small. @param {Edit} edit */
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
  /** Stands for this browser in a download. */
  token = readStored(TOKEN_KEY) || randomToken();
  /** @type {Map<string, string>} Each line's value in storage, as this tab last read or wrote it. */
  #seen = new Map();
  #hasToken = writeStored(TOKEN_KEY, this.token);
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

  /** The lines that a storage key is for. @param {string | null} key Null for every key. */
  idsAt(key) {
    const ids = (key === null ? storedKeys() : [key])
      .filter((key) => key.startsWith(this.#prefix))
      .map((key) => key.slice(this.#prefix.length));
    return key === null ? [...new Set([...this.edits.keys(), ...ids])] : ids;
  }

  /** @param {string} id @param {Edit} edit */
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

  /** Stores an edit, keeping any text that another tab put there unseen. @param {string} id */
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
