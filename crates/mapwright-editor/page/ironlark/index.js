// Editing an Ironlark map.

import { FormHolder } from "../form.js";
import { slider } from "../fields.js";
import { selectTool } from "../select.js";
import { Spawns } from "./spawns.js";
import { Sun } from "./sun.js";

/** @param {import("../editor.js").Editor} editor @returns {import("../editor.js").Format} */
export function ironlark(editor) {
  const [spawns, sun, cut] = [new Spawns(editor), new Sun(editor), new Cut(editor)];
  const sunForm = new FormHolder(editor);
  const manifest = make("div", {}, make("h2", {}, "Spawn points"), spawns.element, make("h2", {}, "Sun"), sunForm.element);
  const select = selectTool(editor, {
    hint: "Drag a spawn point to move it, and its knob to turn it. Delete removes it. Drag the sun to where the light should come from.",
    all: () => spawns.all(),
    grip: (pixel, hit) => spawns.grip(pixel, hit) ?? (hit?.subject?.kind === "sun" ? () => sun.drag() : undefined),
    click: ({ kind }) => kind !== "spawn",
  });
  const update = () => {
    cut.update();
    // A bare glTF file has no manifest.
    manifest.hidden = !sun.values;
    spawns.update();
    if (sun.values) sunForm.update("", () => sun.fields());
  };
  return {
    tools: [select, spawns.tool()],
    tabs: [{ name: "Level", element: make("div", {}, make("h2", {}, "Cut"), cut.element, manifest), update }],
    read(values) {
      spawns.read(values.spawns);
      [sun.values, cut.heights, cut.floor] = [values.sun, values.heights, values.spawns[0]?.groundBelow];
    },
    removal: () => spawns.removal(),
    paintSelection: (pen) => spawns.paintSelection(pen),
  };
}

/** The height above which the level is taken off. It belongs to the view, and is not saved in the map. */
class Cut {
  /** @type {Point | null} From the lowest ground to above the highest. */
  heights = null;
  /** @type {number | null | undefined} The ground below the first spawn point. */
  floor;
  element = make("div");
  made = "";

  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  update() {
    if (this.made === String(this.heights)) return;
    this.made = String(this.heights);
    const [{ address }, [low, high]] = [this.editor.viewer, this.heights ?? [0, 10]];
    const { controls: [input], extra, show, read } = slider(Math.floor(low), Math.ceil(high), 0.1, " m");
    const isOn = make("input", { id: "is-cut", type: "checkbox", checked: Boolean(address.numbers("cut")) });
    show(address.numbers("cut")?.[0] ?? (this.floor ?? low) + 1.5);
    const redraw = () => {
      address.set("cut", isOn.checked ? [read()] : undefined);
      this.editor.client.view(true);
    };
    isOn.onchange = redraw;
    Object.assign(input, { ariaLabel: "Cut height", onchange: () => ((isOn.checked = true), redraw()) });
    const row = make("div", { className: "field" }, make("label", {}, isOn, " Roof off"), make("div", {}, input, extra));
    this.element.replaceChildren(row, make("p", {}, "Takes off all above that height, which is Blender's Z. Spawn points land below it."));
  }
}
