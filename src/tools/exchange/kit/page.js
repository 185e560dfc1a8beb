// The kit's entry point. It shows the lines a page at a time, and handles the search, the filter,
// the buttons at the top and the keyboard. It is the last script, and uses all the others.
"use strict";

/** How many lines one page shows. */
const PAGE_ROWS = 50;

/** @type {Kit} The game's lines and languages, as the export embedded them. */
const kit = JSON.parse($("#data").textContent ?? "");
$("#data").remove();
const work = new Work(kit);
const searchField = query(HTMLInputElement, "#search");
const filterList = query(HTMLSelectElement, "#filter");
const pageField = query(HTMLInputElement, "#page");
const fileField = query(HTMLInputElement, "#file");

/**
 * The entries that pass the search and the filter. They are chosen only when one of those changes,
 * so typing never hides a row.
 * @type {Entry[]}
 */
let matches = [];
/** The page of `matches` that is shown, counted from 0. */
let page = 0;
/** @type {Map<string, Row>} The rows of this page, by line id. */
const rows = new Map();
/** @type {Row | null} The row that last had the focus. */
let current = null;

/** Updates the progress bar, the counts in the filter list, and the warnings at the top. */
function showTotals() {
  const { counts, orphans } = work;
  const drafts = counts.draft ? `, ${counts.draft} in draft` : "";
  setText($("#progress"), `${counts.done} of ${counts.all} done${drafts}`);
  Object.assign($("#bar"), { max: counts.all || 1, value: counts.done });
  for (const option of filterList.options) {
    option.dataset.name ??= option.text;
    setText(option, `${option.dataset.name} (${counts[option.value]})`);
  }
  $("#unsaved").hidden = !work.store.isFailing;
  for (const [id, count] of Object.entries({ orphans, overtaken: counts.overtaken })) {
    $(`#${id}`).hidden = count === 0;
    setText($(`#${id} span`), countLines(count));
  }
}

/**
 * Replaces the rows with those of the page `wanted`, counted from 0.
 * @param {number} wanted
 */
function showPage(wanted) {
  page = wanted;
  const first = page * PAGE_ROWS;
  const entries = matches.slice(first, first + PAGE_ROWS);
  nearView.disconnect();
  rows.clear();
  current = null;
  entries.forEach((entry, index) => {
    const row = new Row(work, entry, index, showTotals);
    row.element.addEventListener("focusin", () => (current = row));
    rows.set(entry.line.id, row);
  });
  $("#lines").replaceChildren(...Array.from(rows.values(), (row) => row.element));
  const range = `Lines ${first + 1}–${first + entries.length} of ${matches.length}`;
  setText($("#range"), entries.length ? range : "No lines match. Try another search or filter.");
  const pages = Math.ceil(matches.length / PAGE_ROWS);
  $("#pager").hidden = pages < 2;
  Object.assign(pageField, { max: pages, value: page + 1 });
  $("#pages").textContent = String(pages);
  $("#earlier").toggleAttribute("disabled", page === 0);
  $("#later").toggleAttribute("disabled", page >= pages - 1);
  scrollTo(0, 0);
}

/**
 * Shows the page `wanted`, or the nearest one that exists, and moves the focus to the list.
 * @param {number} wanted
 */
function turnTo(wanted) {
  showPage(Math.max(0, Math.min(wanted, Math.ceil(matches.length / PAGE_ROWS) - 1)));
  $("#lines").focus({ preventScroll: true });
}

/** Applies the search and the filter, and shows the first page of the result. */
function showMatches() {
  matches = work.find(filterList.value, searchField.value);
  showPage(0);
}

/**
 * Moves the focus to the field of `matches[index]`, and turns to its page if need be.
 * @param {number} index
 */
function goTo(index) {
  const { id } = matches[index].line;
  if (!rows.has(id)) showPage(Math.floor(index / PAGE_ROWS));
  rows.get(id)?.focusField();
}

/** Moves to the next match that needs work, going round from the last to the first. */
function goToNext() {
  const wantsWarnings = filterList.value === "problems";
  const start = current ? matches.indexOf(current.entry) + 1 : page * PAGE_ROWS;
  for (let step = 0; step < matches.length; step++) {
    const index = (start + step) % matches.length;
    const { state, problems } = matches[index];
    if (state === "done" && !problems.some(({ isError }) => isError || wantsWarnings)) continue;
    if (matches[index] === current?.entry) notify("No other line in this list needs work.");
    goTo(index);
    return;
  }
  notify("No line in this list needs work. Remember to download what you have done.");
}

/**
 * Shows the edits that other tabs have stored under `key`.
 * @param {string | null} key Null for every key.
 */
function followStorage(key) {
  // Filling a field would break off the word that an input method is composing in it.
  const ids = work.store.idsAt(key).filter((id) => !rows.get(id)?.isComposing);
  for (const id of work.refresh(ids)) rows.get(id)?.fill();
  showTotals();
}

/** Downloads all the work, including that of other tabs, and says what to do with the file. */
function saveFile() {
  followStorage(null);
  const count = download(work);
  showTotals();
  notify(`Send ${fileNameOf(kit)} to the game's makers. It holds ${countLines(count)}.`);
}

/**
 * Adds the work in a downloaded file, and returns a notice that says how it went.
 * @param {string} json
 */
async function openSaved(json) {
  const file = readSaved(work, json);
  if ("refusal" in file) return `Not opened: ${file.refusal}.`;
  const question = "That file seems to be for another game. Open it anyway?";
  if (isForeign(work, file.edits) && !confirm(question)) return "Not opened.";
  followStorage(null);
  const { additions, differences } = compareSaved(work, file.edits);
  const chosen = differences.length ? await chooseTexts(kit, differences, additions.size) : [];
  if (!chosen) return "Not opened. Nothing has changed.";
  // Another tab may have edited one of the additions while the dialog was open.
  const added = compareSaved(work, additions).additions;
  for (const [id, saved] of added) adopt(work, id, saved);
  for (const difference of chosen) adoptChosen(work, difference);
  showMatches();
  showTotals();
  return `Loaded ${countLines(added.size + chosen.length)}.`;
}

/**
 * Makes Tab and Shift+Tab go from field to field, past the buttons between them.
 * @param {KeyboardEvent} event
 * @param {Row} row
 */
function handleTab(event, row) {
  const index = matches.indexOf(row.entry) + (event.shiftKey ? -1 : 1);
  // Before the first field come the page's own controls. After the last come its row's buttons,
  // which the next space would press.
  if (index < 0) return;
  event.preventDefault();
  if (index < matches.length) goTo(index);
  else notify("This is the last line in the list. Ctrl+S downloads your work.");
}

/**
 * Handles the page's shortcuts: Ctrl+Enter, Ctrl+S, F2 and Tab.
 * @param {KeyboardEvent} event
 */
function handleKey(event) {
  // Safari marks the key that ends a composition only by this code.
  const isForInputMethod = event.isComposing || event.keyCode === 229;
  if (isForInputMethod || event.altKey || document.querySelector("dialog[open]")) return;
  const hasControl = event.ctrlKey || event.metaKey;
  // A layout without Latin letters has the shortcut on the key where QWERTY has S.
  const isS = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "s" : event.code === "KeyS";
  if (hasControl && event.key === "Enter") {
    event.preventDefault();
    goToNext();
  } else if (hasControl && isS) {
    // The browser would save the page, which holds none of the work.
    event.preventDefault();
    if (!event.repeat) saveFile();
  } else if (!hasControl && event.key === "F2") {
    event.preventDefault();
    if (event.shiftKey) searchField.focus();
    else current?.toggleButtons();
  } else if (!hasControl && event.key === "Tab" && current && event.target === current.field) {
    handleTab(event, current);
  }
}

/** Adds the event listeners of the page's own controls and of the window. */
function listen() {
  searchField.addEventListener("input", showMatches);
  filterList.addEventListener("change", showMatches);
  pageField.addEventListener("change", () => turnTo(Math.trunc(Number(pageField.value)) - 1));
  fileField.addEventListener("change", async () => {
    const file = fileField.files?.[0];
    if (!file) return;
    const json = await file.text().catch(() => "");
    fileField.value = "";
    notify(await openSaved(json));
  });
  $("#next").addEventListener("click", goToNext);
  $("#earlier").addEventListener("click", () => turnTo(page - 1));
  $("#later").addEventListener("click", () => turnTo(page + 1));
  $("#open").addEventListener("click", () => fileField.click());
  $("#download").addEventListener("click", saveFile);
  $("#zoom").addEventListener("click", () => query(HTMLDialogElement, "#zoom").close());
  addEventListener("keydown", handleKey);
  addEventListener("storage", (event) => followStorage(event.key));
  // A tab that the browser has put to sleep misses storage events.
  document.addEventListener("visibilitychange", () => document.hidden || followStorage(null));
  addEventListener("beforeunload", (event) => {
    if (work.store.unsaved.size > 0) event.preventDefault();
  });
}

/** Fills in the game's title and languages, and shows the first page. */
function start() {
  const { title, base, language, size } = kit;
  document.title = `${title} · ${language.name}`;
  document.body.style.setProperty("--shape", String(size[0] / size[1]));
  $("h1").textContent = title;
  $("#from").textContent = base.name;
  $("#into").textContent = language.name;
  const { content } = query(HTMLTemplateElement, "#row");
  for (const name of [".base", ".was p"]) setLanguage($(name, content), base);
  for (const name of [".field", "textarea", ".theirs p", ".yours p"]) {
    setLanguage($(name, content), language);
  }
  listen();
  showTotals();
  showMatches();
}

start();
