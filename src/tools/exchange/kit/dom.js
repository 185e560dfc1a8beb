// Helpers for finding and filling the page's elements. The game's text only ever goes into text
// nodes and values, so it cannot be taken for HTML.
"use strict";

/**
 * Returns the first element that matches `selector`. Throws if there is none of that `type`.
 * @template {Element} T
 * @param {new () => T} type
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T}
 */
function query(type, selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} ${selector}`);
  return found;
}

/**
 * Returns the first HTML element that matches `selector`. Throws if there is none.
 * @param {string} selector
 * @param {ParentNode} within
 */
const $ = (selector, within = document) => query(HTMLElement, selector, within);

/**
 * Returns a copy of the one element in the `<template>` that matches `selector`.
 * @param {string} selector
 */
function fromTemplate(selector) {
  const { content } = query(HTMLTemplateElement, selector);
  return document.importNode($("*", content), true);
}

/**
 * Returns a new element with that tag and text.
 * @param {string} tag
 * @param {string} textContent
 */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/**
 * Sets a node's text only if it differs, so that screen readers do not announce it again.
 * @param {Node} node
 * @param {string} text
 */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Marks an element with the language and direction of its text.
 * @param {HTMLElement} node
 * @param {Language} language
 */
function setLanguage(node, { tag, rtl }) {
  Object.assign(node, { lang: tag, dir: rtl ? "rtl" : "ltr" });
}

/** The timer that clears the notice. */
let noticeTimer = 0;

/**
 * Shows a notice for a few seconds, and longer for a long text.
 * @param {string} text
 */
function notify(text) {
  $("#notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => $("#notice").replaceChildren(), 3000 + 50 * text.length);
}

/**
 * Returns `text` as nodes, with a `<mark>` around the placeholders and other syntax that must not
 * be translated. A text that cannot be parsed is not marked.
 * @param {string} text
 */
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
