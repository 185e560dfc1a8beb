// Compares and searches texts.
"use strict";

/** Latin, Greek and Cyrillic accents, and the optional marks of Hebrew and Arabic. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]|\u0640/g;
/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "’": "'" };

/** Without case or accents. @param {string} text */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize();
  return bare.replace(/[ßæœøłđıς’]/g, (letter) => LETTERS[letter]);
}

/** The text as import compares it. @param {string} text */
const canonical = (text) => text.trim().normalize().replace(/\r\n?/g, "\n");

/** Whether import takes the two for one text. @param {string} a @param {string} b */
const isSame = (a, b) => a === b || canonical(a) === canonical(b);

/** A short hash (FNV-1a) of the canonical text. @param {string} text */
function digest(text) {
  let hash = 0x811c9dc5;
  for (const letter of canonical(text)) {
    hash = Math.imul(hash ^ (letter.codePointAt(0) ?? 0), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}

/** @param {number} count */
const countLines = (count) => (count === 1 ? "1 line" : `${count} lines`);

/** @param {string | null} json @returns {any} Null if it is not JSON. */
function parseJson(json) {
  try {
    return JSON.parse(json ?? "");
  } catch {
    return null;
  }
}
