// What is drawn over the map for a selection or a drag.

import { ACCENT } from "./editor.js";

const TURN_REACH = 44;

/** @param {CanvasRenderingContext2D} pen @param {Point} at @param {number} radius */
export function ring(pen, at, radius, color = ACCENT) {
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  strokeCased(pen, color, 2.5);
}

/** Something to take hold of. @param {CanvasRenderingContext2D} pen @param {Point} at */
export function knob(pen, at, color = ACCENT) {
  ring(pen, at, 4.5, "white");
  pen.fillStyle = color;
  pen.fill();
}

/** @param {CanvasRenderingContext2D} pen @param {Point} from @param {Point} to */
export function line(pen, from, to, color = ACCENT, width = 2.5) {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  strokeCased(pen, color, width);
}

/** A word on a coloured plate. @param {CanvasRenderingContext2D} pen @param {Point} at @param {string} text
 * @param {string} color @param {Space} space */
export function badge(pen, [x, y], text, color, space) {
  setFont(pen, 12, true);
  const width = pen.measureText(text).width + 10;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 9, width, 18, 9);
  strokeCased(pen, color, 1);
  pen.fillStyle = color;
  pen.fill();
  pen.fillStyle = INK;
  pen.fillText(text, x, y + 1);
  space.take([x, y], [width, 18], Space.WRITTEN);
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** The pixel of the knob that turns something. @param {Point} at @param {number} degrees Anticlockwise from the top.
 * @returns {Point} */
export function turnKnob([x, y], degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [x - TURN_REACH * Math.sin(angle), y - TURN_REACH * Math.cos(angle)];
}

/** @param {CanvasRenderingContext2D} pen @param {Point} at @param {number} degrees */
export function turnHandle(pen, at, degrees) {
  line(pen, at, turnKnob(at, degrees), ACCENT, 1.5);
  knob(pen, turnKnob(at, degrees));
}

/** Whole degrees anticlockwise from the top, which snap to the eighths of a turn. @param {Point} at @param {Point} towards */
export function bearing(at, towards) {
  const degrees = (Math.atan2(at[0] - towards[0], at[1] - towards[1]) * 180) / Math.PI + 360;
  const eighth = 45 * Math.round(degrees / 45);
  return (Math.abs(degrees - eighth) < 3 ? eighth : Math.round(degrees)) % 360;
}

/** A drag that is sketched as it goes, and makes its changes at the end.
 * @param {import("./editor.js").Editor} editor
 * @param {(pixel: Point) => {changes: object[], sketch: import("./editor.js").Sketch}} plan @returns {Drag} */
export function dragging(editor, plan) {
  const { era } = editor.client;
  return {
    move: (pixel) => editor.sketch(plan(pixel).sketch),
    cancel: () => editor.sketch(),
    end(pixel) {
      const { changes, sketch } = plan(pixel);
      editor.sketch();
      editor.change(changes, { sketch, era });
    },
  };
}

/** @param {import("./editor.js").Editor} editor @param {Point} world @param {(degrees: number) => object} change */
export function turning(editor, world, change) {
  return dragging(editor, (pixel) => {
    const degrees = bearing(editor.pixel(world), pixel);
    return { changes: [change(degrees)], sketch: (pen) => turnHandle(pen, editor.pixel(world), degrees) };
  });
}

/** Moves things by as much as the pointer. @param {import("./editor.js").Editor} editor @param {Point} start
 * @param {{at: Point, change(to: Point): object}[]} things */
export function moving(editor, start, things) {
  const held = editor.stage.view.point(start);
  return dragging(editor, (pixel) => {
    const from = editor.stage.view.pixel(held);
    // Letting go well off the map is how people think better of it.
    const [[left, top], [right, bottom]] = [editor.stage.view.pixel([0, 0]), editor.stage.view.pixel(editor.stage.frame.size)];
    const isMeant = holds([left - 20, top - 20, right + 20, bottom + 20], pixel) && holds([0, 0, ...editor.stage.view.size], pixel);
    const moves = (isMeant ? things : []).map(({ at, change }) => {
      const to = editor.world(/** @type {Point} */ (editor.pixel(at).map((part, axis) => part + pixel[axis] - from[axis])));
      return { at, to, change: change(to) };
    });
    /** @type {import("./editor.js").Sketch} */
    const sketch = (pen) => moves.forEach(({ at, to }) => (line(pen, editor.pixel(at), editor.pixel(to), "white", 1), knob(pen, editor.pixel(to))));
    return { changes: moves.map(({ change }) => change), sketch };
  });
}
