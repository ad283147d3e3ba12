// A form over one entry or several. Each field saves as soon as it is left.

import { OVERTAKEN } from "./client.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} [help]
 * @property {string} [usual] What holds when it is empty.
 * @property {import("./fields.js").Control} control
 * @property {() => any[]} values One for each entry.
 * @property {(value: any) => object[]} changes Those that give each entry that value.
 * @typedef {{label: string, help?: string, members: (Field | Group)[], isSet(): boolean, removal?: () => object[]}} Group
 */

let fields = 0;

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
  field({ label, help, usual, control, values, changes }) {
    const { client } = this.editor;
    const [first] = control.controls;
    const fault = make("p", { className: "fault", role: "alert" });
    const row = make("div", { className: "field", title: help ?? "" }, make("label", { htmlFor: (first.id = `field-${fields++}`) }, label));
    row.append(make("div", {}, ...control.controls, control.extra), fault);
    const now = () => [...new Set(values().map((value) => JSON.stringify(value)))];
    /** @type {{era: number, values: string} | undefined} As they were when the user began to type. */
    let begun;
    let saving = 0;
    const update = () => {
      row.classList.toggle("typed", Boolean(begun));
      if (begun || saving > 0) return;
      const isMixed = now().length > 1;
      control.show(isMixed ? undefined : values()[0]);
      if (first instanceof HTMLSelectElement && isMixed) first.selectedIndex = -1;
      if (first instanceof HTMLInputElement) first.indeterminate = isMixed;
      if ("placeholder" in first) first.placeholder = isMixed ? "(various)" : (usual ?? "");
    };
    const save = async () => {
      if (begun && begun.era !== client.era && begun.values !== String(now())) {
        begun = { era: client.era, values: String(now()) };
        return { refusal: `${OVERTAKEN}. It is now ${now().join(" or ") || "empty"}` };
      }
      return this.editor.change(changes(control.read()), { isQuiet: true });
    };
    const commit = async () => {
      if (!this.isLive) return;
      saving++;
      const outcome = save().catch((/** @type {Error} */ { message }) => ({ refusal: message }));
      const typed = begun;
      begun = undefined;
      const { refusal } = await outcome;
      fault.textContent = refusal ?? "";
      // What was typed stays, to be corrected.
      if (refusal && first.matches("textarea, [type=number], input:not([type])")) begun ??= typed;
      if (refusal && !row.isConnected) this.editor.say(refusal, "error");
      await client.view();
      saving--;
      if (this.isLive) update();
    };
    row.oninput = () => ((begun ??= { era: client.era, values: String(now()) }), update());
    row.onchange = commit;
    row.onkeydown = ({ key, target }) => {
      if (key === "Enter" && fault.textContent && target instanceof HTMLInputElement) setTimeout(() => begun && saving === 0 && commit());
      if (key !== "Escape") return;
      [begun, fault.textContent] = [undefined, ""];
      update();
      this.editor.stage.element.focus({ preventScroll: true });
    };
    this.updates.push(update);
    return row;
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
      [this.about, this.form] = [about, new Form(this.editor, members())];
      this.element.replaceChildren(this.form.element);
    }
    this.form.update();
  }
}
