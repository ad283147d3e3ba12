// Adding, moving, turning and removing spawn points. The server lands each on the ground.

import { refill } from "../elements.js";
import { number, vector } from "../fields.js";
import { FormHolder } from "../form.js";
import { bearing, distance, dragging, knob, moving, ring, turnHandle, turnKnob, turning } from "../handles.js";

/** @typedef {{position: [number, number, number], yaw: number, fault: string | null}} Spawn */

/** @param {Spawn} spawn @returns {Point} */
const fromAbove = ({ position: [x, , z] }) => [x, z];

export class Spawns {
  /** @type {Spawn[]} */
  points = [];
  list = make("div", { className: "rows selects" });

  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.form = new FormHolder(editor);
    this.actions = make("fieldset", { className: "buttons" }, make("button", { onclick: () => editor.remove() }, "Remove"));
    this.element = make("div", {}, this.list, this.form.element, this.actions);
  }

  /** @param {Spawn[]} points */
  read(points) {
    const [before, now] = [this.points, points].map((list) => list.map(({ position, yaw }) => [position, yaw]));
    this.editor.renumber("spawn", before, now);
    this.points = points;
  }

  all() {
    return this.points.map((spawn, id) => ({ subject: { kind: "spawn", id }, at: fromAbove(spawn) }));
  }

  selected() {
    const indices = this.editor.selection.filter(({ kind }) => kind === "spawn").map(({ id }) => Number(id));
    return indices.sort((a, b) => a - b).map((index) => ({ ...this.points[index], index, at: fromAbove(this.points[index]) }));
  }

  below() {
    return this.editor.viewer.address.numbers("cut")?.[0] ?? null;
  }

  removal() {
    return this.selected().reverse().map(({ index }) => ({ op: "removeSpawn", index }));
  }

  /** @param {Point} pixel @param {Hit | undefined} hit */
  grip(pixel, hit) {
    const [{ editor }, subject] = [this, hit?.subject];
    const turned = this.selected().find(({ at, yaw }) => distance(pixel, turnKnob(editor.pixel(at), yaw)) < 10);
    if (turned) return () => turning(editor, turned.at, (yaw) => ({ op: "turnSpawn", index: turned.index, yaw }));
    if (subject?.kind !== "spawn") return undefined;
    return () => {
      if (!editor.isSelected(subject)) editor.select([subject]);
      const things = this.selected().map(({ at, index }) => ({ at, change: (/** @type {Point} */ to) => ({ op: "moveSpawn", index, to, below: this.below() }) }));
      return moving(editor, pixel, things);
    };
  }

  /** @returns {import("../editor.js").EditorTool} */
  tool() {
    const { editor } = this;
    /** @param {Point} at @param {number} yaw */
    const plan = (at, yaw) => ({
      changes: [{ op: "addSpawn", at, yaw, below: this.below() }],
      sketch: (/** @type {CanvasRenderingContext2D} */ pen) => (turnHandle(pen, editor.pixel(at), yaw), knob(pen, editor.pixel(at), "white")),
    });
    return {
      name: "Add spawn",
      key: "A",
      hint: "Click the ground to add a spawn point, or drag from there the way that it should face. The right button pans.",
      click(pixel) {
        const { changes, sketch } = plan(editor.world(pixel), 0);
        editor.change(changes, { sketch });
      },
      drag(start) {
        const at = editor.world(start);
        return dragging(editor, (pixel) => plan(at, bearing(editor.pixel(at), pixel)));
      },
    };
  }

  /** @param {CanvasRenderingContext2D} pen */
  paintSelection(pen) {
    for (const { at, yaw } of this.selected()) {
      ring(pen, this.editor.pixel(at), 16);
      if (this.editor.showsKnobs()) turnHandle(pen, this.editor.pixel(at), yaw);
    }
  }

  update() {
    const [{ editor }, count] = [this, this.selected().length];
    const buttons = this.all().map(({ subject }) => {
      const { fault } = this.points[subject.id];
      /** @param {MouseEvent} event */
      const onclick = ({ shiftKey, ctrlKey }) => {
        if (shiftKey || ctrlKey) editor.toggle(subject);
        else editor.select([subject]);
        /** @type {HTMLElement} */ (this.list.children[subject.id]).focus();
      };
      return make("button", { ariaPressed: String(editor.isSelected(subject)), onclick }, `Spawn ${subject.id}`, fault && ` (${fault.replaceAll("-", " ")})`);
    });
    refill(this.list, buttons.length > 0 ? buttons : [make("p", {}, "There are none, so players appear above the origin.")]);
    this.actions.hidden = count === 0;
    this.form.update(`${editor.choice} ${count}`, () => this.fields().slice(count > 1 ? 1 : 0, count > 0 ? 2 : 0));
  }

  /** @returns {import("../form.js").Field[]} */
  fields() {
    /** @param {"position" | "yaw"} key @param {string} op */
    const of = (key, op) => ({
      values: () => this.selected().map((spawn) => spawn[key]),
      changes: (/** @type {unknown} */ value) => (value === undefined ? [] : this.selected().map(({ index }) => ({ op, index, [key]: value }))),
    });
    return [
      { label: "Position", help: "As in map.toml, with y up. Blender's X, Y, Z is x, -z, y.", control: vector(["x", "y (up)", "z"]), ...of("position", "placeSpawn") },
      { label: "Yaw", help: "Degrees anticlockwise. At 0 a player faces Blender's +Y.", control: number({}), ...of("yaw", "turnSpawn") },
    ];
  }
}
