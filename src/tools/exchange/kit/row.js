// The row that shows one line of the game: its screenshot, its original, the field that the
// translator types in, and the buttons under that.
"use strict";

/** @type {Record<State, string>} The label for how far a line's translation is. */
const STATE_LABELS = { todo: "To do", draft: "Draft", review: "Under review", done: "Done" };
/** @type {Record<Standing, string>} The label for whether the game has the translator's edit. */
const STANDING_LABELS = {
  none: "",
  pending: "Changed by me",
  taken: "Mine, imported",
  overtaken: "Changed by others",
};

/**
 * Returns a paragraph for one problem, with the parts in backticks set as code.
 * @param {Problem} problem
 */
function problemNode({ isError, text }) {
  const node = element("p", "");
  node.className = isError ? "error" : "warning";
  const pieces = text.split("`").map((piece, i) => (i % 2 ? element("code", piece) : piece));
  node.append(element("b", isError ? "Error: " : "Warning: "), ...pieces);
  return node;
}

/** The view of one entry. It passes the translator's input to `Work`, and shows the result. */
class Row {
  element = fromTemplate("#row");
  field = query(HTMLTextAreaElement, "textarea", this.element);
  /** Whether an input method is in the middle of a word. */
  isComposing = false;
  /**
   * The field's text before the translator began deleting from its ends. If the deletions empty the
   * field, this is kept as an earlier text.
   */
  #beforeDeleting = "";
  /** The field's text after the last input that was not part of a composition. */
  #settled = "";
  /** @type {string[]} The earlier texts that are on show. */
  #earlier = [];
  #work;
  #onChange;

  /**
   * @param {Work} work @param {Entry} entry
   * @param {number} index Its place on the page.
   * @param {() => void} onChange Called after each change to the work.
   */
  constructor(work, entry, index, onChange) {
    this.#work = work;
    this.#onChange = onChange;
    this.entry = entry;
    this.#build(index);
    this.#listen();
    this.fill();
  }

  /** Shows the entry, and also sets the field's text to the entry's. */
  fill() {
    const { text } = this.entry;
    // Setting the value would move the caret.
    if (this.field.value !== text) this.field.value = text;
    this.#beforeDeleting = this.#settled = text;
    this.#show();
  }

  /** Moves the focus to the field, and scrolls it to the middle of the window. */
  focusField() {
    this.field.focus({ preventScroll: true });
    this.field.scrollIntoView({ block: "center" });
  }

  /** Moves the focus from the field to the buttons under it, or back. */
  toggleButtons() {
    if (document.activeElement === this.field) this.#part(".actions button:not([hidden])").focus();
    else this.field.focus();
  }

  /**
   * Returns the element of this row that matches `selector`.
   * @param {string} selector
   */
  #part(selector) {
    return $(selector, this.element);
  }

  /**
   * Fills in the parts that never change. `index` makes their ids unique on the page.
   * @param {number} index
   */
  #build(index) {
    const { line } = this.entry;
    this.element.dataset.id = line.id;
    const facts = /** @type {const} */ (["speaker", "where", "id", "context", "only", "note"]);
    for (const name of facts) {
      this.#part(`.${name} bdi`).textContent = line[name];
      this.#part(`.${name}`).hidden = !line[name];
    }
    this.#part(".base").append(...highlighted(line.base));
    for (const name of ["about", "base", "problems"])
      this.#part(`.${name}`).id = `${name}-${index}`;
    this.field.setAttribute("aria-labelledby", `base-${index}`);
    this.field.setAttribute("aria-describedby", `problems-${index} about-${index}`);
    setUpShot(this.#part(".shot"), line, this.#work.kit.size);
  }

  /** Adds the event listeners of the field and the buttons. */
  #listen() {
    const { field, entry } = this;
    field.addEventListener("input", () => this.#takeInput());
    field.addEventListener("compositionstart", () => (this.isComposing = true));
    field.addEventListener("compositionend", () => {
      this.isComposing = false;
      this.#takeInput();
    });
    field.addEventListener("blur", () => {
      // A switch to another window also fires `blur`, but leaves the field active.
      if (field.value.trim() || document.activeElement === field) return;
      if (entry.text) notify("A translation cannot be left empty, so the game's text is back.");
      this.fill();
    });
    /** @param {string} selector @param {() => void} action */
    const onClick = (selector, action) => this.#part(selector).addEventListener("click", action);
    onClick(".copy", () => this.#replace(entry.line.base));
    onClick(".use-mine", () => this.#replace(entry.yours));
    onClick(".use-theirs", () => this.#revert());
    onClick(".revert", () => this.#revert());
    onClick(".confirm", () => {
      this.#work.confirm(entry);
      field.focus();
      this.#changed();
    });
  }

  /** Stores the field's text as the translator's edit. */
  #takeInput() {
    const text = this.field.value;
    const isBlank = !text.trim();
    if (isBlank) this.#work.setAside(this.entry, this.#beforeDeleting);
    this.#work.type(this.entry, text);
    if (!this.isComposing) {
      const isDeleting = text !== this.#settled && this.#settled.includes(text);
      if (isBlank || !isDeleting) this.#beforeDeleting = text;
      this.#settled = text;
    }
    this.#changed();
  }

  /**
   * Puts `text` in the field, and keeps what was there as an earlier text.
   * @param {string} text
   */
  #replace(text) {
    const { field } = this;
    this.#work.setAside(this.entry, field.value);
    field.focus();
    field.select();
    // Unlike setting the value, this can be undone with Ctrl+Z.
    if (!document.execCommand("insertText", false, text)) field.value = text;
    this.#takeInput();
  }

  /** Goes back to the game's text. */
  #revert() {
    this.#work.revert(this.entry);
    this.#replace(this.entry.text);
  }

  /** Updates this row and the page's totals after a change to the work. */
  #changed() {
    this.#show();
    this.#onChange();
  }

  /** Updates everything but the field's text: the labels, the problems and the buttons. */
  #show() {
    const { line, text, state, standing, yours, was, hasNewContext } = this.entry;
    const problems = this.field.value.trim() ? this.entry.problems : [];
    const hasError = problems.some((problem) => problem.isError);
    this.element.dataset.state = hasError ? "error" : state;
    this.field.setAttribute("aria-invalid", String(hasError));
    this.#part(".field").dataset.text = this.field.value;
    setText(this.#part(".state"), hasError ? "Needs a fix" : STATE_LABELS[state]);
    setText(this.#part(".mine"), STANDING_LABELS[standing]);
    this.#showText(".was", was);
    this.#showText(".theirs", isSame(line.text, text) ? "" : line.text);
    this.#showText(".yours", standing === "overtaken" ? yours : "");
    this.#part(".new-context").hidden = !hasNewContext;
    this.#part(".confirm").hidden = !text || (state !== "review" && state !== "draft");
    this.#part(".revert").hidden = standing !== "pending" || !line.text;
    for (const name of [".use-mine", ".use-theirs"]) {
      this.#part(name).hidden = standing !== "overtaken";
    }
    const list = this.#part(".problems");
    const nodes = problems.map(problemNode);
    const written = nodes.map((node) => node.textContent).join("");
    if (list.textContent !== written) list.replaceChildren(...nodes);
    this.#showEarlier();
  }

  /** Shows a labelled text, unless it is empty. @param {string} selector @param {string} text */
  #showText(selector, text) {
    this.#part(selector).hidden = !text;
    setText(this.#part(`${selector} p`), text);
  }

  /** Lists the translator's earlier texts, each with a button that brings it back. */
  #showEarlier() {
    const { earlier } = this.entry;
    if (JSON.stringify(earlier) === JSON.stringify(this.#earlier)) return;
    this.#earlier = earlier;
    const items = earlier.map((text) => {
      const item = fromTemplate("#earlier-text");
      $("p", item).textContent = text;
      setLanguage($("p", item), this.#work.kit.language);
      $("button", item).addEventListener("click", () => this.#replace(text));
      return item;
    });
    this.#part(".earlier").replaceChildren(...items);
  }
}
