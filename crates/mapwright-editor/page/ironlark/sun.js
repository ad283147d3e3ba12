// The sun, as a bearing and a height.

import { flag, number, slider, vector } from "../fields.js";
import { bearing, dragging, knob, line } from "../handles.js";

const GOLD = "#ffd75e";
const DEGREE = Math.PI / 180;

export class Sun {
  /** @type {{sunDirection: number[], sunIlluminance: number, shadows: boolean} | null} */
  values = null;

  /** @param {import("../editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /** Degrees clockwise from the top of the view, and above the horizon. */
  angles() {
    const [x, y, z] = this.values?.sunDirection ?? [0, -1, 0];
    return [(Math.atan2(-x, z) / DEGREE + 360) % 360, Math.atan2(-y, Math.hypot(x, z)) / DEGREE];
  }

  /** @param {number} from @param {number} height */
  static placed(from, height) {
    const level = Math.cos(height * DEGREE);
    return [{ op: "setSun", direction: [-level * Math.sin(from * DEGREE), -Math.sin(height * DEGREE), level * Math.cos(from * DEGREE)] }];
  }

  drag() {
    const { editor } = this;
    return dragging(editor, (pixel) => {
      const { frame, view } = editor.stage;
      const [middle, at] = [/** @type {Point} */ (frame.size.map((side) => side / 2)), view.point(pixel)];
      return {
        // Straight overhead it would have no bearing.
        changes: Sun.placed(-bearing(middle, at), Math.min(this.angles()[1], 89)),
        sketch: (pen, view) => (line(pen, view.pixel(at), view.pixel(middle), GOLD), knob(pen, view.pixel(at), GOLD)),
      };
    });
  }

  /** @returns {import("../form.js").Field[]} */
  fields() {
    /** @param {string} key @param {() => unknown} value */
    const of = (key, value) => ({ values: () => [value()], changes: (/** @type {unknown} */ to) => (to === undefined ? [] : [{ op: "setSun", [key]: to }]) });
    /** @param {number} which */
    const angle = (which) => ({
      values: () => [this.angles()[which]],
      changes: (/** @type {number} */ to) => (which === 0 ? Sun.placed(to, this.angles()[1]) : Sun.placed(this.angles()[0], to)),
    });
    return [
      { label: "Comes from", help: "Degrees clockwise from the top of the view.", control: slider(0, 360, 1, "°"), ...angle(0) },
      { label: "Height", help: "Degrees above the horizon.", control: slider(0, 90, 1, "°"), ...angle(1) },
      { label: "Direction", help: "The way the light travels, as in map.toml.", control: vector(["x", "y (up)", "z"]), ...of("direction", () => this.values?.sunDirection) },
      { label: "Brightness", help: "The sun's illuminance, in lux.", control: number({ minimum: 0 }), ...of("illuminance", () => this.values?.sunIlluminance) },
      { label: "Shadows", control: flag(undefined), ...of("shadows", () => this.values?.shadows) },
    ];
  }
}
