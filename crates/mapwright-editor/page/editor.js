// What all tools and forms share: the selection, the sketches over the map, and the way to make a change.

/**
 * @typedef {(pen: CanvasRenderingContext2D, view: View) => void} Sketch
 * @typedef {Tool & {name: string, key: string, hint: string, cursor?: string, choices?(): HTMLElement[],
 *   leave?(): void, isReadOnly?: boolean}} EditorTool
 * @typedef {{name: string, element: HTMLElement, update(): void}} Tab
 * @typedef {object} Format
 * @property {EditorTool[]} tools
 * @property {Tab[]} tabs
 * @property {(values: any) => void} read Takes a new version, and drops what is gone from the selection.
 * @property {Sketch} paintSelection
 * @property {() => object[]} removal The changes that remove what is selected.
 * @property {(id: string) => Subject | undefined} [named] What a finding's id stands for.
 * @property {(change: string) => string} [withNames] Words on a change, with names in the place of ids.
 * @typedef {{sketch?: Sketch, reorders?: boolean, era?: number, isQuiet?: boolean}} Manner `sketch` stands in for the
 *   change until it is drawn. One that `reorders` may renumber entries, so the map takes no input until then.
 *   The refusal of one that `isQuiet` is left to the caller.
 */

import { sentence } from "./elements.js";

export const ACCENT = "#5ff0ff";

export class Editor extends EventTarget {
  /** @type {Format | undefined} */
  format;
  /** @type {Subject[]} */
  selection = [];
  /** Counts the selections that the user has made. */
  choice = 0;
  /** @type {Set<Sketch>} */
  pending = new Set();
  marks = make("canvas", { id: "marks", hidden: true });
  scratch = make("canvas", { id: "sketch", hidden: true });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  /** @param {Viewer} viewer @param {import("./client.js").Client} client */
  constructor(viewer, client) {
    super();
    this.viewer = viewer;
    this.stage = viewer.stage;
    this.client = client;
    element("highlight").after(this.marks, this.scratch);
    this.stage.addEventListener("settle", () => this.paintMarks());
    viewer.search.onfound = ({ subject }) => subject && this.select([subject]);
    viewer.findings.onchoose = ({ id }) => {
      const subject = id ? this.format?.named?.(id) : undefined;
      if (subject) this.select([subject]);
    };
  }

  /** @param {import("./client.js").About} about @param {Data} data */
  async show({ values }, data) {
    if (values) this.format?.read(values);
    this.pending.clear();
    await this.viewer.load(data);
    this.dispatchEvent(new Event("view"));
  }

  isEditable() {
    return this.client.state?.readOnly === null;
  }

  /** Whether the tool is the one that can take hold of a knob. */
  showsKnobs() {
    return this.isEditable() && !this.stage.tool?.isBrief;
  }

  /** @param {Subject} subject */
  static key({ kind, id }) {
    return `${kind} ${id}`;
  }

  /** @param {Subject} subject */
  isSelected({ kind, id }) {
    return this.selection.some((own) => own.kind === kind && own.id === id);
  }

  /** @param {Subject[]} subjects */
  select(subjects) {
    const selection = [...new Map(subjects.map((subject) => [Editor.key(subject), subject])).values()];
    if (String(selection.map(Editor.key)) === String(this.selection.map(Editor.key))) return;
    this.selection = selection;
    this.choice++;
    this.paintMarks();
    this.dispatchEvent(new Event("select"));
  }

  /** @param {Subject} subject */
  toggle(subject) {
    const others = this.selection.filter((own) => Editor.key(own) !== Editor.key(subject));
    this.select(others.length < this.selection.length ? others : [...others, subject]);
  }

  /** Drops the selected entries of a list that has only numbers, unless each number still means the same entry.
   * @param {string} kind @param {unknown[]} before @param {unknown[]} now */
  renumber(kind, before, now) {
    const ids = new Set(this.selection.filter((subject) => subject.kind === kind).map(({ id }) => id));
    /** @param {number} id */
    const isSame = (id) => JSON.stringify(before[id]) === JSON.stringify(now[id]);
    const hasNoneMoved = before.length === now.length && before.every((_, id) => ids.has(id) || isSame(id));
    this.selection = this.selection.filter((subject) => subject.kind !== kind || hasNoneMoved || isSame(Number(subject.id)));
  }

  paintMarks() {
    const { view } = this.stage;
    // A canvas that shows has to be blended into each frame.
    if (this.selection.length + this.pending.size === 0) return void (this.marks.hidden = true);
    const pen = this.stage.begin(this.marks, view, false);
    for (const sketch of this.pending) sketch(pen, view);
    this.format?.paintSelection(pen, view);
  }

  /** Shows what a tool is about to do, or nothing. @param {Sketch} [sketch] */
  sketch(sketch) {
    if (sketch) sketch(this.stage.begin(this.scratch, this.stage.view, false), this.stage.view);
    else this.scratch.hidden = true;
  }

  /** @param {Point} pixel */
  hit(pixel) {
    return hitAt(this.stage.scene, this.stage.view, pixel);
  }

  /** The position under a pixel, within the frame and as exact as the zoom. @param {Point} pixel */
  world(pixel) {
    const { frame, view } = this.stage;
    const point = /** @type {Point} */ (view.point(pixel).map((part, axis) => Math.min(Math.max(part, 0), frame.size[axis])));
    return /** @type {Point} */ (toWorld(frame, point).map((part) => Number(fixed(part, decimalsAt(frame, view)))));
  }

  /** @param {Point} world @returns {Point} */
  pixel(world) {
    return this.stage.view.pixel(fromWorld(this.stage.frame, world));
  }

  /** Sends changes of the author crate, which are saved as one step. @param {object[]} changes @param {Manner} [manner]
   * @returns {Promise<import("./client.js").Outcome>} */
  async change(changes, manner) {
    return changes.length > 0 ? this.act({ ask: "change", changes }, manner) : {};
  }

  /** @param {object} request @param {Manner} manner @returns {Promise<import("./client.js").Outcome>} */
  async act(request, { sketch, reorders, era, isQuiet } = {}) {
    if (reorders) document.body.ariaBusy = "true";
    if (sketch) this.pending.add(sketch);
    // The server starts on it while the sketch is painted.
    requestAnimationFrame(() => this.paintMarks());
    this.sketch();
    const outcome = await this.client.act(request, era);
    if (outcome.done) this.say(this.describe(outcome.done));
    else if (outcome.refusal && !isQuiet) this.say(outcome.refusal, "error");
    if (sketch && !outcome.done) this.pending.delete(sketch), this.paintMarks();
    if (reorders) await this.client.view(), (document.body.ariaBusy = "false");
    return outcome;
  }

  /** @param {string} change What the server says that it did. */
  describe(change) {
    return (this.format?.withNames?.(change) ?? change).replace(/`([\w.]+)`/g, "$1");
  }

  async remove() {
    if (document.body.ariaBusy === "true") return;
    const changes = this.format?.removal() ?? [];
    if (changes.length > 0) this.select([]);
    await this.change(changes, { reorders: true });
  }

  /** Says more below what was said last, if that still shows. @param {string[]} lines @param {"" | "warning"} className */
  add(lines, className) {
    const { hidden, textContent, className: old } = element("toast");
    const said = hidden || old === "warning" ? [] : textContent.split("\n", 1);
    this.say([...said, ...lines].join("\n"), !hidden && old === "error" ? old : className);
  }

  /** @param {string} text @param {"" | "warning" | "error"} className */
  say(text, className = "") {
    const toast = Object.assign(element("toast"), { textContent: sentence(text), className, hidden: false });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => (toast.hidden = true), (className ? 6000 : 2500) + 30 * text.length);
  }
}
