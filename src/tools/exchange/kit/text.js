// Small helpers for text: folding it for the search, comparing it as `dragoman import` does,
// hashing it, and parsing JSON.
"use strict";

/** Latin, Greek and Cyrillic accents, and the optional marks of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]|\u0640/g;
/** @type {Record<string, string>} Plain spellings of letters that Unicode does not decompose. */
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };

/**
 * Returns `text` without case or accents, for searching.
 * @param {string} text
 */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize();
  return bare.replace(/[ßæœøłđıς’]/g, (letter) => LETTERS[letter]);
}

/**
 * Returns `text` as import compares it: trimmed, in NFC, and with Unix line breaks.
 * @param {string} text
 */
const canonical = (text) => text.trim().normalize().replace(/\r\n?/g, "\n");

/**
 * Whether import would treat `a` and `b` as the same text.
 * @param {string} a
 * @param {string} b
 */
const isSame = (a, b) => a === b || canonical(a) === canonical(b);

/**
 * Returns a short hash (FNV-1a) of the canonical text. It is not the hash that stamps use.
 * @param {string} text
 */
function digest(text) {
  let hash = 0x811c9dc5;
  for (const letter of canonical(text)) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/**
 * Returns "1 line", "2 lines" and so on.
 * @param {number} count
 */
const countLines = (count) => (count === 1 ? "1 line" : `${count} lines`);

/**
 * Parses `json` without throwing.
 * @param {string | null} json
 * @returns {any} Null if it is not JSON.
 */
function parseJson(json) {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return null;
  }
}
