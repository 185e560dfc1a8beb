// Helpers for the page's elements. The game's text only ever goes into text nodes and values.
"use strict";

/**
 * The first element that matches, which the page must have.
 * @template {Element} T
 * @param {new () => T} type @param {string} selector @param {ParentNode} within
 * @returns {T}
 */
function query(type, selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} ${selector}`);
  return found;
}

/** @param {string} selector @param {ParentNode} within */
const $ = (selector, within = document) => query(HTMLElement, selector, within);

/** A copy of a template's one element. @param {string} selector */
function fromTemplate(selector) {
  const { content } = query(HTMLTemplateElement, selector);
  return document.importNode($("*", content), true);
}

/** @param {string} tag @param {string} textContent */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** Spares screen readers a repeat of equal text. @param {Node} node @param {string} text */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {HTMLElement} node @param {Language} language */
function setLanguage(node, { tag, rtl }) {
  Object.assign(node, { lang: tag, dir: rtl ? "rtl" : "ltr" });
}

let noticeTimer = 0;

/** @param {string} text */
function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => $("#notice").replaceChildren(), 3000 + 50 * text.length);
}

/** A message as nodes, with all that is not to be translated marked. @param {string} text */
function highlighted(text) {
  const { fault, literals } = new Message(text);
  if (fault) return [text];
  const nodes = [];
  let at = 0;
  for (const [start, end] of [...literals, [text.length, text.length]]) {
    if (start > at) nodes.push(element("mark", text.slice(at, start)));
    nodes.push(text.slice(start, end));
    at = end;
  }
  return nodes;
}
