// Parses and checks messages as the engine does, so that the translator sees mistakes while typing.
// A message is a text with placeholders, plurals and emphasis in braces. Keep this file in step
// with `locale/message/parse.rs` and `tools/check/messages.rs`.
"use strict";

/**
 * @typedef {object} Variable A number has `min` and `max`; anything else has `words`.
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [words]
 *
 * @typedef {object} Placeholder A use of a variable in a message, such as `{coins}`.
 * @property {string} name
 * @property {"plain" | "number" | "select" | "plural" | "ordinal"} kind
 * @property {number} offset What a plural subtracts from the number before it chooses a form.
 * @property {string[]} forms The names of its branches, such as `one` and `other`.
 * @property {boolean} isShown Whether it prints its value, and does not merely choose by it.
 *
 * @typedef {{isError: boolean, text: string}} Problem In `text`, backticks enclose syntax.
 */

/**
 * The engine's plural rules, from `locale/message/plural`. The browser's own are not used, since it
 * lacks many languages.
 *
 * @typedef {"plural" | "ordinal"} PluralKind
 * @typedef {[string, Relation[][]][]} PluralRules Each form but `other`, with its condition: a list
 *   of alternatives, of which one must have only relations that hold.
 *
 * @typedef {object} Relation One comparison, such as `i % 100 != 12..14`.
 * @property {"number" | "zero"} operand What is compared. `zero` is for the parts of a fraction.
 * @property {number | null} modulus
 * @property {boolean} isNegated
 * @property {{start: number, end: number}[]} ranges Both ends are included.
 */

/** The deepest nesting of braces that the engine accepts. */
const MAX_DEPTH = 16;
/** The plural categories of Unicode's CLDR. */
const PLURAL_FORMS = ["zero", "one", "two", "few", "many", "other"];

/** A parsed message. The constructor parses it by recursive descent, up to its first fault. */
class Message {
  /** @type {Placeholder[]} Every placeholder at any depth, in the order written. */
  placeholders = [];
  /** @type {[number, number][]} The spans that are words to translate, and not syntax. */
  literals = [];
  /** Why it cannot be read, with the remedy. Empty if it can. */
  fault = "";
  /** The parser's position in the text. */
  #at = 0;
  /** How many `#` signs have been read. Inside a plural, each prints the number. */
  #hashSigns = 0;

  /** @param {string} text */
  constructor(text) {
    /** @type {string} */
    this.text = text;
    try {
      this.#parts(0, false);
      if (this.#peek("}")) this.#fail("A `}` closes nothing. Remove it, or write `{rbrace}`.");
      if (this.#peek("{")) this.#fail("A closing tag closes nothing. Write `{em}text{/em}`.");
    } catch (error) {
      if (!this.fault) throw error;
    }
  }

  /**
   * Records `fault`, and stops the parsing by throwing.
   * @param {string} fault
   */
  #fail(fault) {
    this.fault = fault;
    throw new SyntaxError(fault);
  }

  /**
   * Consumes and returns what `run` matches at the parser's position.
   * @param {RegExp} run Sticky, and able to match nothing.
   */
  #take(run) {
    run.lastIndex = this.#at;
    const taken = run.exec(this.text)?.[0] ?? "";
    this.#at += taken.length;
    return taken;
  }

  /**
   * Skips white space, and returns whether `token` comes next.
   * @param {string} token
   */
  #peek(token) {
    this.#take(/\p{White_Space}*/uy);
    return this.text.startsWith(token, this.#at);
  }

  /**
   * Skips white space, consumes `token` if it comes next, and returns whether it did.
   * @param {string} token
   */
  #eat(token) {
    const isFound = this.#peek(token);
    if (isFound) this.#at += token.length;
    return isFound;
  }

  /** Consumes and returns the next word, which ends at white space, a brace or a comma. */
  #word() {
    this.#take(/\p{White_Space}*/uy);
    return this.#take(/[^\p{White_Space}{},]*/uy);
  }

  /** Consumes a `}`, or fails. */
  #expectClose() {
    const before = this.text.slice(0, this.#at);
    if (this.#eat("}")) return;
    const near = [...before].slice(-20).join("").trim().replaceAll("`", "'");
    this.#fail(`A \`}\` is missing after \`${near}\`. Every \`{\` needs its \`}\`.`);
  }

  /**
   * Parses text and placeholders, up to the end, a `}` or a closing tag.
   * @param {number} depth
   * @param {boolean} inPlural
   */
  #parts(depth, inPlural) {
    if (depth > MAX_DEPTH) this.#fail(`Braces are nested more than ${MAX_DEPTH} deep. Use fewer.`);
    for (;;) {
      const start = this.#at;
      if (this.#take(inPlural ? /[^{}#]*/y : /[^{}]*/y)) this.literals.push([start, this.#at]);
      if (this.#eat("#")) this.#hashSigns += 1;
      else if (!this.#peek("{/") && this.#eat("{")) this.#braced(depth, inPlural);
      else return;
    }
  }

  /**
   * Parses what follows a `{`: a tag with its contents, an escaped brace, or a placeholder.
   * @param {number} depth
   * @param {boolean} inPlural
   */
  #braced(depth, inPlural) {
    const name = this.#word();
    if (!name) this.#fail("A name is missing after `{`. For a brace itself, write `{lbrace}`.");
    if (name === "color" && !isColor(this.#word())) {
      this.#fail("That is not a colour. Write `{color #ffcc66}text{/color}`.");
    }
    if (name === "em" || name === "color") {
      this.#expectClose();
      this.#parts(depth + 1, inPlural);
      const tag = `{/${name}}`;
      if (!this.#eat(tag)) this.#fail(`\`${tag}\` is missing. Add it where the marked words end.`);
      return;
    }
    if (name !== "lbrace" && name !== "rbrace") this.#placeholder(name, depth, inPlural);
    this.#expectClose();
  }

  /**
   * Parses what follows a placeholder's name, and adds the placeholder to the list.
   * @param {string} name
   * @param {number} depth
   * @param {boolean} inPlural
   */
  #placeholder(name, depth, inPlural) {
    const kind = this.#kind();
    const isPlural = kind === "plural" || kind === "ordinal";
    const offset = isPlural && this.#eat("offset:") ? this.#word() : "0";
    if (!isInteger(offset, 32)) this.#fail("The offset is not a number. Write `offset:1`.");
    /** @type {Placeholder} */
    const placeholder = { name, kind, offset: Number(offset), forms: [], isShown: true };
    this.placeholders.push(placeholder);
    if (!isPlural && kind !== "select") return;
    const signsBefore = this.#hashSigns;
    placeholder.forms = this.#forms(isPlural, depth, isPlural || inPlural);
    placeholder.isShown = isPlural && this.#hashSigns > signsBefore;
  }

  /**
   * Parses the kind of a placeholder, such as `, plural,`.
   * @returns {Placeholder["kind"]}
   */
  #kind() {
    if (!this.#eat(",")) return "plain";
    const word = this.#word();
    const hasComma = this.#eat(",");
    if (word === "number") {
      if (hasComma && !["integer", "::group-off"].includes(this.#word())) {
        this.#fail("That number style is not known. Write `::group-off`, or none.");
      }
      return word;
    }
    if (!["select", "plural", "selectordinal"].includes(word)) {
      const kinds = "`plural`, `selectordinal`, `select` or `number`";
      this.#fail(`After the name and its comma, write ${kinds}, in English.`);
    }
    if (!hasComma) this.#fail(`A comma is missing after \`${word}\`. Add it.`);
    return word === "select" || word === "plural" ? word : "ordinal";
  }

  /**
   * Parses the branches of a plural or a select, and returns their names.
   * @param {boolean} isPlural
   * @param {number} depth
   * @param {boolean} inPlural
   */
  #forms(isPlural, depth, inPlural) {
    /** @type {string[]} */
    const forms = [];
    for (let name = this.#word(); name; name = this.#word()) {
      const start = this.#at - name.length;
      if (!this.#peek("{") && forms.includes("other")) {
        this.#at = start;
        break;
      }
      const isExact = name.startsWith("=") && isInteger(name.slice(1), 64);
      if (isPlural && !isExact && !PLURAL_FORMS.includes(name)) {
        this.#fail(`\`${name}\` is not a plural form. Use ${listed(PLURAL_FORMS)} or \`=0\`.`);
      }
      if (forms.includes(name)) this.#fail(`The form \`${name}\` is there twice. Keep one.`);
      if (!this.#eat("{")) this.#fail(`A \`{\` is missing. Write \`${name} {…}\`.`);
      forms.push(name);
      this.#parts(depth + 1, inPlural);
      this.#expectClose();
    }
    if (!forms.includes("other")) {
      this.#fail(
        "The form `other` is missing. End with `other {…}`, and put no commas between forms.",
      );
    }
    return forms;
  }
}

/**
 * Whether `text` has no braces, and so is shown exactly as it is.
 * @param {string} text
 */
const isPlain = (text) => !/[{}]/.test(text);

/**
 * Whether the engine accepts `word` as a colour, such as `#ffcc66`.
 * @param {string} word
 */
const isColor = (word) => /^#*[+\da-f]([\da-f]{2}|[\da-f]{5}|[\da-f]{7})$/i.test(word);

/**
 * Whether `word` is a whole number that fits a signed integer of `bits` bits.
 * @param {string} word
 * @param {number} bits
 */
const isInteger = (word, bits) =>
  /^[+-]?\d+$/.test(word) && BigInt.asIntN(bits, BigInt(word)) === BigInt(word);

/**
 * Returns `words` as a list for a problem's text, each in backticks.
 * @param {string[]} words
 */
const listed = (words) => words.map((word) => `\`${word}\``).join(", ");

/** Finds the problems of translations into one language. */
class Checker {
  /** @type {Map<string, Map<string, number[]>>} Caches `#samplesFor`. */
  #sampleCache = new Map();

  /**
   * @param {Record<string, Variable>} variables
   * @param {Record<PluralKind, PluralRules>} pluralRules
   */
  constructor(variables, pluralRules) {
    this.variables = new Map(Object.entries(variables));
    this.pluralRules = pluralRules;
  }

  /**
   * Returns the problems of `text` as a translation of a line: bad syntax, unknown variables,
   * missing plural forms, and values that the original shows and it does not.
   * @param {string} text
   * @param {{id: string, base: string}} line
   * @returns {Problem[]}
   */
  check(text, { id, base }) {
    if (!text.trim() || (isPlain(text) && isPlain(base))) return [];
    const { fault, placeholders } = new Message(text);
    if (fault) return [{ isError: true, text: fault }];
    const original = new Message(base);
    const originals = original.fault ? [] : original.placeholders;
    /** @type {Map<string, Variable>} */
    const known =
      id.startsWith("engine.") && !isPlain(base) ? new Map([["n", {}]]) : this.variables;
    /** @type {Map<string, boolean>} Whether each problem is an error, by its text. */
    const found = new Map();
    for (const placeholder of placeholders) {
      const { name, kind, forms } = placeholder;
      const variable = known.get(name);
      if (!variable) {
        const names = listed([...new Set(originals.map(({ name }) => `{${name}}`))]);
        const remedy = names ? `the original has ${names}` : "for a brace, write `{lbrace}`";
        const text = `The game has no \`{${name}}\`. Never translate a name in braces: ${remedy}.`;
        return [{ isError: true, text }];
      }
      const { words } = variable;
      if (words && kind === "select") {
        const stray = forms.find((form) => form !== "other" && !words.includes(form));
        const remedy = `Use one of these, untranslated: ${listed(words)}.`;
        if (stray) found.set(`\`${name}\` is never \`${stray}\`. ${remedy}`, true);
      } else if (words && kind !== "plain") {
        const text = `\`${name}\` is not a number. Choose by it with \`{${name}, select, …}\`.`;
        return [{ isError: true, text }];
      } else if (kind === "plural" || kind === "ordinal") {
        const lacking = this.#missingForms(placeholder, variable, kind).join(", ");
        if (lacking)
          found.set(`Your language needs more forms for \`${name}\`. Add ${lacking}.`, false);
      }
    }
    for (const { name, isShown } of originals) {
      if (isShown && !placeholders.some((placeholder) => placeholder.name === name)) {
        found.set(`The original shows \`{${name}}\`. Put it where its value belongs.`, false);
      }
    }
    return [...found].map(([text, isError]) => ({ isError, text }));
  }

  /**
   * Returns the plural forms that some value of the variable needs and the placeholder lacks, each
   * with an example value.
   * @param {Placeholder} placeholder
   * @param {Variable} variable
   * @param {PluralKind} kind
   */
  #missingForms({ forms, offset }, { min, max }, kind) {
    if (min === undefined || max === undefined) return [];
    const reached = this.#samplesFor(min - offset, max - offset, kind);
    return PLURAL_FORMS.filter((form) => !forms.includes(form)).flatMap((form) => {
      const value = reached.get(form)?.find((value) => !forms.includes(`=${value + offset}`));
      return value === undefined ? [] : [`\`${form} {…}\` (as for ${value + offset})`];
    });
  }

  /**
   * Returns sample values of a range by plural form.
   * @param {number} min
   * @param {number} max
   * @param {PluralKind} kind
   */
  #samplesFor(min, max, kind) {
    const key = `${min} ${max} ${kind}`;
    const samples = this.#sampleCache.get(key) ?? sampleForms(this.pluralRules[kind], min, max);
    this.#sampleCache.set(key, samples);
    return samples;
  }
}

/**
 * Returns the plural form that the integer `number` takes. Its sign makes no difference.
 * @param {PluralRules} rules
 * @param {number} number
 */
function formFor(rules, number) {
  /** @param {Relation} relation */
  const holds = ({ operand, modulus, isNegated, ranges }) => {
    const value = operand === "zero" ? 0 : Math.abs(number) % (modulus ?? Infinity);
    return ranges.some(({ start, end }) => start <= value && value <= end) !== isNegated;
  };
  const rule = rules.find(([, alternatives]) => alternatives.some((all) => all.every(holds)));
  return rule?.[0] ?? "other";
}

/**
 * Groups sample values from `min` to `max` by plural form, enough to meet every form in the range.
 * @param {PluralRules} rules
 * @param {number} min
 * @param {number} max
 */
function sampleForms(rules, min, max) {
  // The rules look at the last three digits, and at whole millions.
  const start = Math.min(Math.max(min, 0), max);
  const million = (Math.trunc(start / 1e6) + 1) * 1e6;
  const values = [];
  for (let value = start; value <= Math.min(max, start + 1200); value++) values.push(value);
  for (let value = Math.max(min, start - 1200); value < start; value++) values.push(value);
  if (million <= max) values.push(million);
  /** @type {Map<string, number[]>} */
  const reached = new Map();
  for (const value of values) {
    const form = formFor(rules, value);
    if (!reached.get(form)?.push(value)) reached.set(form, [value]);
  }
  return reached;
}
