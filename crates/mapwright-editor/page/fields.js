// The controls for each kind of value. `undefined` is a key that is not set.

/**
 * @typedef {{controls: (HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[], show(value: any): void,
 *   read(): any, extra?: HTMLElement}} Control `read` throws what is wrong with the input.
 * @typedef {() => {value: string, label?: string}[]} Options
 */

import { refill } from "./elements.js";

let lists = 0;

/** The game passes over a few keys, whatever they hold. @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));
/** Text that a line could not hold as it is goes in quotes. @param {string} text */
const quoted = (text) => (/^$|^["\s]|\s$|[\r\n]/.test(text) ? JSON.stringify(text) : text);
/** @param {string} text @returns {string} */
const unquoted = (text) => (/^".*"$/.test(text) ? JSON.parse(text) : text);

/** With `suggest`, it offers values as one types. @param {Options} [suggest] @returns {Control} */
export function text(suggest) {
  const input = make("input", { autocomplete: "off", spellcheck: false });
  const extra = suggest && make("datalist", { id: `list-${lists++}` });
  if (extra) {
    input.setAttribute("list", extra.id);
    input.onfocus = () => extra.replaceChildren(...suggest().map(({ value, label }) => make("option", { value }, label)));
  }
  return { controls: [input], extra, show: (value) => (input.value = asText(value)), read: () => input.value.trim() || undefined };
}

/** @returns {Control} */
export function prose() {
  const area = make("textarea", { rows: 2 });
  return { controls: [area], show: (value) => (area.value = value ?? ""), read: () => area.value.trim() || undefined };
}

/** A list, one to a line. @param {(value: any) => string} toLine @param {(line: string) => any} fromLine @returns {Control} */
export function lines(toLine = quoted, fromLine = unquoted) {
  const control = prose();
  const read = () => control.read()?.split("\n").map((/** @type {string} */ line) => line.trim()).filter(Boolean).map(fromLine);
  return { ...control, read, show: (value) => control.show(value?.map(toLine).join("\n")) };
}

/** An object of texts, as lines of `name = value`. @returns {Control} */
export function pairs() {
  const control = lines(
    ([name, value]) => `${name.includes("=") ? JSON.stringify(name) : quoted(name)} = ${quoted(value)}`,
    (line) => {
      const parts = line.match(/^("(?:[^"\\]|\\.)*"|[^=]+?)\s*=\s*(.*)$/);
      if (!parts) throw new Error(`write each line as name = value, which "${line}" is not`);
      return parts.slice(1).map(unquoted);
    },
  );
  return { ...control, show: (value) => control.show(value && Object.entries(value)), read: () => control.read() && Object.fromEntries(control.read()) };
}

/** @param {{type?: string, minimum?: number, maximum?: number}} schema @returns {Control} */
export function number({ type, minimum, maximum }) {
  const input = make("input", { type: "number", step: type === "integer" ? "1" : "any", min: String(minimum ?? ""), max: String(maximum ?? "") });
  const read = () => {
    if (input.validity.badInput) throw new Error("that is not a number");
    return input.value === "" ? undefined : input.valueAsNumber;
  };
  return { controls: [input], show: (value) => (input.value = String(value ?? "")), read };
}

/** @param {string[]} names One for each number. @returns {Control} */
export function vector(names) {
  const parts = names.map((name) => {
    const part = number({});
    part.controls[0].title = name;
    return part;
  });
  const read = () => {
    const numbers = parts.map((part) => part.read());
    if (numbers.every((part) => part === undefined)) return undefined;
    if (numbers.includes(undefined)) throw new Error(`give each of ${names.join(", ")}`);
    return numbers;
  };
  return { controls: parts.flatMap(({ controls }) => controls), show: (value) => parts.forEach((part, axis) => part.show(value?.[axis])), read };
}

/** @param {number} min @param {number} max @param {number} step @param {string} unit @returns {Control} */
export function slider(min, max, step, unit) {
  const [input, extra] = [make("input", { type: "range", min: String(min), max: String(max), step: String(step) }), make("output")];
  input.addEventListener("input", () => (extra.value = input.value + unit));
  /** @param {number} value */
  const show = (value) => ((input.value = String(value)), (extra.value = input.value + unit));
  return { controls: [input], extra, show, read: () => input.valueAsNumber };
}

/** The key goes when it has its default. @param {boolean | undefined} usual @returns {Control} */
export function flag(usual) {
  const input = make("input", { type: "checkbox" });
  return { controls: [input], show: (value) => (input.checked = value ?? usual), read: () => (input.checked === usual ? undefined : input.checked) };
}

/** The value "" stands for none. @param {Options} options @returns {Control} */
export function choice(options) {
  const select = make("select");
  /** @param {string | undefined} shown */
  const show = (shown = "") => {
    const offered = options();
    if (!offered.some(({ value }) => value === shown)) offered.push({ value: shown });
    refill(select, offered.map(({ value, label }) => make("option", { value }, label ?? value)));
    select.value = shown;
  };
  return { controls: [select], show, read: () => select.value || undefined };
}

/** @param {Options} [suggest] @returns {Control} */
export function color(suggest) {
  const [typed, picker] = [text(suggest), make("input", { type: "color", title: "Pick a colour" })];
  picker.addEventListener("input", () => typed.show(picker.value));
  return {
    ...typed,
    controls: [...typed.controls, picker],
    show: (value) => (typed.show(value), (picker.value = value ?? "#000000")),
    // Image editors copy a colour without its #.
    read: () => typed.read()?.replace(/^(?=[0-9a-f]{6}$)/i, "#"),
  };
}
