// The rules of the names, held against what the page really paints.

import assert from "node:assert/strict";
import { settled } from "./browser.js";

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */

/** Paints the page again, and gives each line of text with the provinces under it, or at the end of its leader.
 * @param {import("./browser.js").Page} page */
async function painted(page) {
  await settled(page);
  return page.$eval("#detail", (element) => {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const own = CanvasRenderingContext2D.prototype;
    /** @type {{text: string, box: Box, target: number[] | undefined}[]} */
    const lines = [];
    /** @type {number[] | undefined} */
    let dot;
    pen.arc = (...args) => ((dot = args.map(Number)), own.arc.apply(pen, args));
    pen.fillText = (text, x, y, most = Infinity) => {
      const { width, actualBoundingBoxAscent: up, actualBoundingBoxDescent: down } = pen.measureText(text);
      const half = Math.min(width, most) / 2;
      // Leaders come last, each with a dot before its text.
      lines.push({ text, box: [x - half, y - up, x + half, y + down], target: dot });
      own.fillText.call(pen, text, x, y, most);
    };
    document.getElementById("switches")?.dispatchEvent(new Event("change"));
    for (const method of ["arc", "fillText"]) Reflect.deleteProperty(pen, method);

    const { parts, drawing: { frame, layers } } = JSON.parse(document.getElementById("drawing")?.textContent ?? "");
    const size = [canvas.clientWidth, canvas.clientHeight];
    const fitted = 0.96 * frame.scale[0] * Math.min(size[0] / frame.size[0], size[1] / frame.size[1]);
    const kept = new URLSearchParams(location.hash.slice(1)).get("view")?.split("_").map(Number);
    const [x, y, zoom] = kept ?? [frame.size[0] / frame.scale[0] / 2, frame.size[1] / frame.scale[0] / 2, fitted];
    /** @param {number[]} corner */
    const pixel = (corner) => [x, y].map((middle, axis) => (corner[axis] / frame.scale[0] - middle) * zoom + size[axis] / 2);
    const provinces = parts[layers.find((/** @type {{name: string}} */ layer) => layer.name === "Provinces")?.items[0]];
    /** @type {[{tip: string[]}[], number[][][][]]} */
    const [areas, shapes] = [provinces?.areas ?? [], parts[provinces?.shapes] ?? []];
    const paths = shapes.map((rings) => new Path2D(rings.map((ring) => `M${ring.map(pixel).join(" ")}Z`).join("")));
    /** @param {number[]} at */
    const nameAt = ([x, y]) => areas[paths.findIndex((path) => pen.isPointInPath(path, x, y, "evenodd"))]?.tip[0];
    /** @param {Box} box */
    const spread = ([left, top, right, bottom]) =>
      Array.from({ length: 75 }, (_, at) => [left + ((right - left) * (at % 25)) / 24, top + ((bottom - top) * Math.floor(at / 25)) / 2]);
    const named = lines.map((line) => ({ ...line, owners: (line.target ? [line.target] : spread(line.box)).map(nameAt) }));
    return { size, lines: named };
  });
}

/** For a map in which each word of a name starts with its province's number. Counts the names of each kind.
 * @param {import("./browser.js").Page} page */
export async function checkNames(page) {
  const { size, lines } = await painted(page);
  const [inside, led] = [new Set(), new Set()];
  lines.forEach(({ text, box, target, owners }, index) => {
    assert(box[0] >= 0 && box[1] >= 0 && box[2] <= size[0] && box[3] <= size[1], `${text} runs off the edge`);
    for (const owner of owners) assert.equal(parseInt(owner), parseInt(text), `${text} is in ${owner}`);
    for (const other of lines.slice(0, index)) {
      assert([0, 1].some((axis) => box[axis + 2] <= other.box[axis] || other.box[axis + 2] <= box[axis]), `${text} covers ${other.text}`);
    }
    (target ? led : inside).add(parseInt(text));
  });
  return { inside: inside.size, led: led.size };
}

/** @param {import("./browser.js").Page} page */
export async function writtenBoxes(page) {
  return (await painted(page)).lines.map(({ box }) => box);
}
