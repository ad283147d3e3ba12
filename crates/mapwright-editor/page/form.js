// A form over one entry or several. Each field saves as soon as it is left.

import { sentence } from "./elements.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} [help]
 * @property {string} [usual] What holds when it is empty.
 * @property {import("./fields.js").Control} control
 * @property {() => any[]} values One for each entry.
 * @property {(value: any) => object[]} changes Those that give each entry that value.
 * @property {boolean} [isId] Whether other fields name their entry by it.
 * @typedef {{label: string, help?: string, members: (Field | Group)[], isSet(): boolean, removal?: () => object[]}} Group
 */

/** Milliseconds after which a list that is being arrowed through is taken to be at the choice. */
const DWELL = 700;
let fields = 0;

// The browser asks before the page is left with something typed and not saved.
addEventListener("beforeunload", (event) => document.querySelector(".typed") && event.preventDefault());

export class Form {
  element = make("fieldset");
  /** @type {(() => void)[]} */
  updates = [];
  /** A form that has been replaced saves nothing, though losing the focus may still count as a change. */
  isLive = true;

  /** @param {import("./editor.js").Editor} editor @param {(Field | Group)[]} members */
  constructor(editor, members) {
    this.editor = editor;
    this.element.append(...members.map((member) => this.member(member)));
  }

  update() {
    for (const update of this.updates) update();
  }

  /** @param {Field | Group} member @returns {HTMLElement} */
  member(member) {
    if (!("members" in member)) return this.field(member);
    const { label, help, members, isSet, removal } = member;
    const remove = removal && make("button", { onclick: () => this.editor.change(removal()) }, `Remove ${label.toLowerCase()}`);
    const group = make("details", { className: "group", open: isSet() }, make("summary", { title: help ?? "" }, label));
    group.append(...members.map((inner) => this.member(inner)), remove ?? "");
    if (remove) this.updates.push(() => (remove.hidden = !isSet()));
    return group;
  }

  /** @param {Field} field */
  field(field) {
    const row = new Row(this, field);
    this.updates.push(() => row.update());
    return row.element;
  }
}

/** One field, which shows the map's value except while the user is changing it. */
class Row {
  fault = make("p", { className: "fault", role: "alert" });
  /** @type {{era: number, values: string} | undefined} The map as it was when the user began. */
  begun;
  saving = 0;
  /** Whether what was typed waits for a broken map to be fixed. */
  isWaiting = false;
  /** Whether the user has come back to the field since it was last saved or refused. */
  isRevisited = false;
  isArrowed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /** @param {Form} form @param {Field} field */
  constructor(form, field) {
    this.form = form;
    this.field = field;
    const [{ label, help, control }, id] = [field, `field-${fields++}`];
    control.controls[0].id = id;
    const row = make("div", { className: "field", title: help ?? "" }, make("label", { htmlFor: id }, label));
    row.append(make("div", {}, ...control.controls, control.extra), this.fault);
    row.oninput = () => ((this.begun ??= this.now()), (this.isRevisited = true), this.update());
    row.addEventListener("focusin", () => (this.isRevisited = true));
    row.onchange = () => (clearTimeout(this.timer), this.isArrowed ? (this.timer = setTimeout(() => this.save(), DWELL)) : this.save());
    row.addEventListener("pointerdown", () => (this.isArrowed = false));
    // There is no change to tell of when a refused value is tried again, or the old one is typed back.
    row.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.isRevisited && document.hasFocus() && !row.contains(/** @type {Node | null} */ (relatedTarget))) this.saveBegun();
    });
    row.onkeydown = ({ key, target }) => {
      this.isArrowed = target instanceof HTMLSelectElement;
      if (key === "Enter" && target instanceof HTMLInputElement) this.saveBegun();
      if (key !== "Escape") return;
      clearTimeout(this.timer);
      [this.begun, this.fault.textContent] = [undefined, ""];
      this.update();
      form.editor.stage.element.focus({ preventScroll: true });
    };
    this.element = row;
  }

  /** The different values, as JSON. */
  values() {
    return [...new Set(this.field.values().map((value) => JSON.stringify(value)))];
  }

  now() {
    return { era: this.form.editor.client.era, values: String(this.values()) };
  }

  update() {
    const { control, usual, values } = this.field;
    this.element.classList.toggle("typed", Boolean(this.begun));
    if (this.isWaiting && this.form.editor.isEditable()) this.saveBegun();
    if (this.begun || this.saving > 0) return;
    const [[first], isMixed] = [control.controls, this.values().length > 1];
    control.show(isMixed ? undefined : values()[0]);
    if (first instanceof HTMLSelectElement && isMixed) first.selectedIndex = -1;
    if (first instanceof HTMLInputElement) first.indeterminate = isMixed;
    if ("placeholder" in first) first.placeholder = isMixed ? "(various)" : (usual ?? "");
  }

  saveBegun() {
    if (this.begun) this.save(true);
  }

  /** @param {boolean} isAsked Whether to try even what has just been refused. */
  async save(isAsked = false) {
    const { form, begun } = this;
    const { client } = form.editor;
    clearTimeout(this.timer);
    // Enter and the change that it brings are one save.
    if (!form.isLive || (!this.isRevisited && !isAsked)) return;
    const isOvertaken = begun && begun.era !== client.era && begun.values !== this.now().values;
    [this.begun, this.isRevisited, this.isWaiting] = [undefined, false, !form.editor.isEditable()];
    this.saving++;
    const theirs = `another program or tab has changed this meanwhile. It is now ${this.values().join(" or ") || "empty"}`;
    const sent = isOvertaken ? { refusal: `${theirs}. Save again to replace that, or press Esc` } : this.send();
    const { refusal } = await Promise.resolve(sent).catch((/** @type {Error} */ { message }) => ({ refusal: message }));
    this.fault.textContent = sentence(refusal ?? "");
    // What was typed stays, to be corrected.
    if (refusal && form.isLive && this.field.control.controls[0].matches("textarea, [type=number], input:not([type])")) {
      this.begun ??= isOvertaken ? this.now() : begun;
    }
    if (refusal && !this.element.isConnected) form.editor.say(refusal, "error");
    await client.view();
    this.saving--;
    if (form.isLive) this.update();
  }

  async send() {
    const [{ editor }, { control, changes, isId }] = [this.form, this.field];
    const value = control.read();
    if (document.body.ariaBusy === "true") {
      // The entry may be getting another id or number.
      const { choice } = editor;
      await editor.client.queue.then(() => editor.client.view());
      if (!this.form.isLive || choice !== editor.choice) throw new Error(`${this.field.label} was not saved, as its entry had just changed`);
    }
    return editor.change(changes(value), { isQuiet: true, reorders: isId });
  }
}

/** Holds a form, and makes it anew only when it is about something else. */
export class FormHolder {
  element = make("div");
  /** @type {Form | undefined} */
  form;
  about = "";

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** @param {string} about @param {() => (Field | Group)[]} members */
  update(about, members) {
    if (!this.form || about !== this.about) {
      if (this.form) this.form.isLive = false;
      const unsaved = this.element.querySelector(".typed label");
      if (unsaved) this.editor.say(`what you typed for ${unsaved.textContent} was not saved`, "error");
      [this.about, this.form] = [about, new Form(this.editor, members())];
      this.element.replaceChildren(this.form.element);
    }
    this.form.update();
  }
}
