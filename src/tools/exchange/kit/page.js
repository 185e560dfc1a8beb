// The view: one page of rows at a time. The game's text only ever goes into text nodes and values.
"use strict";

const PAGE_ROWS = 50;
const STATES = { todo: "To do", review: "Under review", done: "Done" };

/** @param {string} selector @param {ParentNode} within @returns {any} */
const $ = (selector, within = document) => within.querySelector(selector);

/** @type {Kit} */
const kit = JSON.parse($("#data").textContent);
$("#data").remove();
const work = new Work(kit);

/** @type {Entry[]} Chosen when the search or the filter changes, so typing never hides a row. */
let matches = [];
let page = 0;
/** @type {Map<string, HTMLElement>} The rows of this page, by line id. */
const rows = new Map();
/** @type {Entry | null} The line whose row last had the focus. */
let current = null;
let noticeTimer = 0;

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

/** @param {Problem} problem */
function problemNode({ isError, text }) {
  const node = element("p", "");
  node.className = isError ? "error" : "warning";
  const pieces = text.split("`").map((piece, i) => (i % 2 ? element("code", piece) : piece));
  node.append(element("b", isError ? "Error: " : "Warning: "), ...pieces);
  return node;
}

/** Draws a screenshot into `frame`. @param {HTMLElement} frame @param {Shot} shot */
async function drawShot(frame, { layers, box }) {
  const [width, height] = kit.size;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const stored = $("#images").content.children;
  const images = layers.map(([index]) => Object.assign(new Image(), { src: stored[index].src }));
  const outline = element("span", "");
  ["left", "top", "width", "height"].forEach((side, i) => {
    if (box) outline.style.setProperty(side, `${(100 * box[i]) / kit.size[i % 2]}%`);
  });
  frame.replaceChildren(canvas, ...(box ? [outline] : []));
  const decoded = await Promise.allSettled(images.map((image) => image.decode()));
  layers.forEach(([, x, y, w, h], i) => {
    if (decoded[i].status === "fulfilled")
      canvas.getContext("2d")?.drawImage(images[i], x, y, w, h);
  });
}

/** @type {WeakMap<Element, () => void>} */
const drawings = new WeakMap();
const nearView = new IntersectionObserver(
  (changes) => {
    for (const { target } of changes.filter((change) => change.isIntersecting)) {
      nearView.unobserve(target);
      drawings.get(target)?.();
    }
  },
  { rootMargin: "800px" },
);

/** @param {HTMLElement} button @param {Line} line */
function setUpShot(button, { shot }) {
  button.hidden = !shot;
  if (!shot) return;
  drawings.set(button, () => drawShot(button, shot));
  nearView.observe(button);
  button.addEventListener("click", () => {
    drawShot($("#zoom .frame"), shot);
    $("#zoom").showModal();
  });
}

/** @param {Entry} entry @param {number} index */
function buildRow(entry, index) {
  const { line } = entry;
  const row = $("#row").content.firstElementChild.cloneNode(true);
  const field = $("textarea", row);
  row.dataset.id = line.id;
  for (const name of /** @type {const} */ (["speaker", "where", "id", "context", "only", "note"])) {
    $(`.${name} bdi`, row).textContent = line[name];
    $(`.${name}`, row).hidden = !line[name];
  }
  $(".base", row).append(...highlighted(line.base));
  for (const name of ["about", "base", "problems"]) $(`.${name}`, row).id = `${name}-${index}`;
  field.setAttribute("aria-labelledby", `base-${index}`);
  field.setAttribute("aria-describedby", `problems-${index} about-${index}`);
  setUpShot($(".shot", row), line);

  const changed = () => (showRow(row, entry), showTotals());
  /** @param {string} text */
  const replace = (text) => {
    field.focus();
    field.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    if (!document.execCommand("insertText", false, text)) field.value = text;
    work.type(entry, text);
    changed();
  };
  row.addEventListener("focusin", () => (current = entry));
  field.addEventListener("input", () => (work.type(entry, field.value), changed()));
  field.addEventListener("blur", () => {
    // A field stays active while its owner looks something up in another window.
    if (field.value.trim() || document.activeElement === field) return;
    if (entry.text) notify("A translation cannot be left empty, so the game's text is back.");
    fillRow(row, entry);
  });
  $(".copy", row).addEventListener("click", () => replace(line.base));
  $(".revert", row).addEventListener("click", () => replace(line.text));
  $(".confirm", row).addEventListener(
    "click",
    () => (work.confirm(entry), field.focus(), changed()),
  );
  fillRow(row, entry);
  rows.set(line.id, row);
  return row;
}

/** Shows an entry, field and all. @param {HTMLElement} row @param {Entry} entry */
function fillRow(row, entry) {
  $("textarea", row).value = entry.text;
  showRow(row, entry);
}

/** Shows all of an entry but its field. @param {HTMLElement} row @param {Entry} entry */
function showRow(row, entry) {
  const { line, state, was, isChanged } = entry;
  const field = $("textarea", row);
  const problems = field.value.trim() ? entry.problems : [];
  const hasError = problems.some((problem) => problem.isError);
  row.dataset.state = hasError ? "error" : state;
  field.setAttribute("aria-invalid", hasError);
  $(".field", row).dataset.text = field.value;
  setText($(".state", row), hasError ? "Needs a fix" : STATES[state]);
  $(".mine", row).hidden = !isChanged;
  $(".was", row).hidden = !was;
  setText($(".was p", row), was);
  $(".theirs", row).hidden = !line.text || isSame(line.text, entry.text);
  setText($(".theirs p", row), line.text);
  $(".confirm", row).hidden = state !== "review" || !entry.text;
  $(".revert", row).hidden = !isChanged || !line.text;
  const list = $(".problems", row);
  const nodes = problems.map(problemNode);
  const text = nodes.map((node) => node.textContent).join("");
  if (list.textContent !== text) list.replaceChildren(...nodes);
}

function showTotals() {
  const { counts, orphans } = work;
  setText($("#progress"), `${counts.done} of ${counts.all} done`);
  Object.assign($("#bar"), { max: counts.all || 1, value: counts.done });
  for (const option of $("#filter").options) {
    option.dataset.name ??= option.textContent;
    setText(option, `${option.dataset.name} (${counts[option.value]})`);
  }
  $("#unsaved").hidden = work.hasStorage && work.unsaved.size === 0;
  $("#orphans").hidden = orphans === 0;
  setText($("#orphans span"), countLines(orphans));
}

/** @param {number} wanted */
function showPage(wanted) {
  page = wanted;
  const first = page * PAGE_ROWS;
  const entries = matches.slice(first, first + PAGE_ROWS);
  nearView.disconnect();
  rows.clear();
  current = null;
  $("#lines").replaceChildren(...entries.map(buildRow));
  const range = `Lines ${first + 1}–${first + entries.length} of ${matches.length}`;
  setText($("#range"), entries.length ? range : "No lines match. Try another search or filter.");
  const pages = Math.ceil(matches.length / PAGE_ROWS);
  $("#pager").hidden = pages < 2;
  Object.assign($("#page"), { max: pages, value: page + 1 });
  $("#pages").textContent = pages;
  $("#earlier").disabled = page === 0;
  $("#later").disabled = page >= pages - 1;
  scrollTo(0, 0);
}

/** @param {number} wanted */
function turnTo(wanted) {
  showPage(Math.max(0, Math.min(wanted, Math.ceil(matches.length / PAGE_ROWS) - 1)));
  $("#lines").focus({ preventScroll: true });
}

function showMatches() {
  matches = work.find($("#filter").value, $("#search").value);
  showPage(0);
}

/** Moves to the next match that needs work, going round from the last to the first. */
function goToNext() {
  const wantsWarnings = $("#filter").value === "problems";
  const start = current ? matches.indexOf(current) + 1 : page * PAGE_ROWS;
  for (let step = 0; step < matches.length; step++) {
    const index = (start + step) % matches.length;
    const { line, state, problems } = matches[index];
    if (state === "done" && !problems.some(({ isError }) => isError || wantsWarnings)) continue;
    if (matches[index] === current) notify("No other line in this list needs work.");
    if (!rows.has(line.id)) showPage(Math.floor(index / PAGE_ROWS));
    const field = $("textarea", rows.get(line.id));
    field.focus({ preventScroll: true });
    field.scrollIntoView({ block: "center" });
    return;
  }
  notify("No line in this list needs work. Remember to download what you have done.");
}

async function openSaved() {
  const [file] = $("#file").files;
  if (!file) return;
  const json = await file.text().catch(() => "");
  $("#file").value = "";
  const outcome = work.load(json, (question) => confirm(question));
  showMatches();
  showTotals();
  notify(outcome);
}

function listen() {
  $("#search").addEventListener("input", showMatches);
  $("#filter").addEventListener("change", showMatches);
  $("#next").addEventListener("click", goToNext);
  $("#earlier").addEventListener("click", () => turnTo(page - 1));
  $("#later").addEventListener("click", () => turnTo(page + 1));
  $("#page").addEventListener("change", () => turnTo(Math.trunc($("#page").value) - 1));
  $("#open").addEventListener("click", () => $("#file").click());
  $("#file").addEventListener("change", openSaved);
  $("#zoom").addEventListener("click", () => $("#zoom").close());
  $("#download").addEventListener("click", () => {
    download(work);
    notify(`Send ${work.fileName} to the game's makers. It holds ${countLines(work.edits.size)}.`);
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    event.preventDefault();
    if (!$("#zoom").open) goToNext();
  });
  addEventListener("storage", (event) => {
    for (const id of work.follow(event)) {
      const [row, entry] = [rows.get(id), work.entries.get(id)];
      if (row && entry) fillRow(row, entry);
    }
    showTotals();
  });
  addEventListener("beforeunload", (event) => {
    if ([...work.unsaved].some((id) => work.edits.has(id))) event.preventDefault();
  });
}

function start() {
  const { title, base, language, size } = kit;
  document.title = `${title} · ${language.name}`;
  document.body.style.setProperty("--shape", String(size[0] / size[1]));
  $("h1").textContent = title;
  $("#from").textContent = base.name;
  $("#into").textContent = language.name;
  const { content } = $("#row");
  for (const name of [".base", ".was p"]) setLanguage($(name, content), base);
  for (const name of [".field", "textarea", ".theirs p"]) setLanguage($(name, content), language);
  listen();
  showTotals();
  showMatches();
}

start();
