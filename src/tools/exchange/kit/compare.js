// The dialog that "Open saved work" shows when the opened file and this browser have different
// texts for some lines. The translator chooses which text to keep for each.
"use strict";

/**
 * Returns the dialog's list item for one line: its original, and a radio button for each text.
 * @param {Kit} kit
 * @param {Difference} difference
 * @param {number} index
 */
function buildDifference(kit, { id, base, here, saved }, index) {
  const item = fromTemplate("#difference");
  item.dataset.id = id;
  const original = $(".original", item);
  original.id = `original-${index}`;
  original.append(...highlighted(base));
  setLanguage(original, kit.base);
  $(".choices", item).setAttribute("aria-labelledby", original.id);
  for (const [side, text] of Object.entries({ here, saved: saved.text })) {
    query(HTMLInputElement, `.${side} input`, item).name = `choice-${index}`;
    const shown = $(`.${side} .text`, item);
    shown.textContent = text || "No translation";
    if (text) setLanguage(shown, kit.language);
    else shown.classList.add("empty");
  }
  return item;
}

/**
 * Shows the dialog, and waits until the translator applies or cancels it.
 * @param {Kit} kit
 * @param {Difference[]} differences
 * @param {number} additions How many other lines the file brings.
 * @returns {Promise<Difference[] | null>} Those to take from the file, or null if cancelled.
 */
function chooseTexts(kit, differences, additions) {
  const dialog = query(HTMLDialogElement, "#compare");
  const list = $("ol", dialog);
  const items = differences.map((difference, index) => buildDifference(kit, difference, index));
  /** @param {HTMLElement} item @param {string} side */
  const choice = (item, side) => query(HTMLInputElement, `.${side} input`, item);
  const chosen = () => differences.filter((_, index) => choice(items[index], "saved").checked);
  const showTally = () => {
    const taken = chosen().length;
    const kept = countLines(differences.length - taken);
    const added = additions ? `, and adds ${countLines(additions)} that only the file has` : "";
    $("#tally").textContent = `Keeps ${kept}, takes ${taken} from the file${added}.`;
  };
  /** @param {string} side */
  const chooseAll = (side) => {
    for (const item of items) choice(item, side).checked = true;
    showTally();
    $("#apply").focus();
  };
  $("h2", dialog).textContent = `The file differs from your work in ${countLines(items.length)}`;
  for (const item of items) list.append(item);
  list.onchange = showTally;
  list.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    $("#apply").focus();
  };
  $("#keep-all").onclick = () => chooseAll("here");
  $("#take-all").onclick = () => chooseAll("saved");
  $("#apply").onclick = () => dialog.close("apply");
  $("#cancel").onclick = () => dialog.close();
  showTally();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "apply" ? chosen() : null);
      list.replaceChildren();
    };
  });
}
