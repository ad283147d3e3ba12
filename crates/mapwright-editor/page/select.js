// The tool that selects, and drags what can be moved.

import { ACCENT } from "./editor.js";

/**
 * @param {import("./editor.js").Editor} editor
 * @param {object} format
 * @param {string} format.hint
 * @param {() => {subject: Subject, at: Point}[]} format.all What a box can take in, in the map's own coordinates.
 * @param {(pixel: Point, hit: Hit | undefined) => (() => Drag) | undefined} format.grip The drag that would start there.
 * @param {(subject: Subject) => boolean} [format.click] Tells whether it has dealt with a click.
 * @returns {import("./editor.js").EditorTool}
 */
export function selectTool(editor, { hint, all, grip, click }) {
  /** @param {Point} start @returns {Drag} */
  const box = (start) => {
    const held = editor.stage.view.point(start);
    /** @param {Point} pixel */
    const around = (pixel) => boxOf([editor.stage.view.pixel(held), pixel]);
    return {
      cancel: () => editor.sketch(),
      move: (pixel) =>
        editor.sketch((pen) => {
          const [left, top, right, bottom] = around(pixel);
          pen.rect(left, top, right - left, bottom - top);
          pen.fillStyle = `${ACCENT}30`;
          pen.fill();
          strokeCased(pen, ACCENT, 1);
        }),
      end(pixel) {
        const sides = around(pixel);
        editor.sketch();
        editor.select([...editor.selection, ...all().filter(({ at }) => holds(sides, editor.pixel(at))).map(({ subject }) => subject)]);
      },
    };
  };
  /** @param {Point} pixel @param {Hit | undefined} hit */
  const held = (pixel, hit) => (editor.isEditable() ? grip(pixel, hit) : undefined);
  return {
    name: "Select",
    key: "V",
    hint,
    cursor: "default",
    isReadOnly: true,
    click(pixel, { shiftKey, ctrlKey, metaKey }) {
      const subject = editor.hit(pixel)?.subject;
      if (subject && click?.(subject)) return;
      if (!(shiftKey || ctrlKey || metaKey)) editor.select(subject ? [subject] : []);
      else if (subject) editor.toggle(subject);
    },
    drag: (pixel, { shiftKey }) => (shiftKey ? box(pixel) : held(pixel, editor.hit(pixel))?.()),
    hover: (pixel, hit) => editor.stage.element.style.setProperty("--cursor", pixel && held(pixel, hit) ? "move" : "default"),
  };
}
