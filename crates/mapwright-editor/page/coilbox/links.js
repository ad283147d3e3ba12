// The tools that draw and remove roads, crossings and blocked borders.

import { distance, dragging, line, ring } from "../handles.js";
import { PAIRS, target } from "./map.js";

/** @typedef {import("./map.js").CoilboxMap} CoilboxMap @typedef {import("./map.js").Site} Site
 * @typedef {import("../editor.js").EditorTool} EditorTool @typedef {import("../editor.js").Sketch} Sketch */

/** Pixels within which the pointer is on a line or a border. */
const REACH = 7;
const REMOVAL = "#ff5d6c";

/** The two provinces whose border is under a pixel. @param {CoilboxMap} map @param {Point} pixel */
function borderAt(map, [x, y]) {
  const own = map.provinceAt([x, y]);
  for (const reach of own ? [REACH / 3, REACH] : []) {
    for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4) {
      const other = map.provinceAt([x + reach * Math.cos(angle), y + reach * Math.sin(angle)]);
      if (own && other && other !== own) return [own, other];
    }
  }
  return undefined;
}

/** @param {CoilboxMap} map @param {import("./map.js").PairList} list @param {Site[]} sites */
function isListed(map, list, sites) {
  return map.pairs.some((pair) => pair.list === list && sites.every(({ id }) => pair.ends.includes(id)));
}

/** @param {CoilboxMap} map @param {Site[]} sites @param {string} color @param {Point} [loose] The other end of a line from one.
 * @returns {Sketch} */
function joined(map, sites, color, loose) {
  return (pen, view) => {
    for (const site of sites) if (map.outline(pen, view, site)) strokeCased(pen, color, 1.5);
    const [from, to = loose] = sites.map(({ at }) => (at ? map.editor.pixel(at) : undefined));
    if (from && to) line(pen, from, to, color, 3);
  };
}

/** Drag from one location to another, or click each. Doing so again takes the link away.
 * @param {CoilboxMap} map @param {import("./map.js").PairList} list @param {string} name @param {string} key @returns {EditorTool} */
export function pairTool(map, list, name, key) {
  const [{ editor }, { add, remove, color }, isBorder] = [map, PAIRS[list], list === "blockedBorders"];
  /** @type {Subject | undefined} */
  let first;
  /** @param {Site[]} sites @param {Point} pixel */
  const plan = (sites, pixel) => {
    const isThere = sites.length > 1 && isListed(map, list, sites);
    const changes = sites.length > 1 ? [{ ...(isThere ? remove : add), ends: sites.map(({ id }) => id) }] : [];
    return { changes, sketch: joined(map, sites, isThere ? REMOVAL : color, pixel) };
  };
  /** @param {Site} from @param {Point} pixel */
  const planFrom = (from, pixel) => {
    const to = map.siteAt(pixel);
    return plan(to && to.id !== from.id ? [from, to] : [from], pixel);
  };
  /** @param {Point} pixel */
  const planAt = (pixel) => {
    const [from, border] = [map.site(first), isBorder && !first && borderAt(map, pixel)];
    return from ? planFrom(from, pixel) : border ? plan(border, pixel) : undefined;
  };
  return {
    name,
    key,
    hint: isBorder
      ? "Click a border to block it, or to open it again. Or drag from one province to its neighbour."
      : `Drag from one location to another, or click each, to join them by a ${name.toLowerCase()}. Do so again to remove it.`,
    leave: () => (first = undefined),
    hover: (pixel) => editor.sketch(pixel && planAt(pixel)?.sketch),
    click(pixel) {
      const planned = planAt(pixel);
      first = planned ? undefined : map.siteAt(pixel)?.subject;
      editor.sketch(first && planAt(pixel)?.sketch);
      if (planned) editor.change(planned.changes, { sketch: planned.sketch });
    },
    drag(start) {
      const from = map.siteAt(start);
      if (from) first = undefined;
      return from && dragging(editor, (pixel) => planFrom(from, pixel));
    },
  };
}

/** @param {Point} pixel @param {Point} from @param {Point} to */
function distanceToLine(pixel, from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const along = ((pixel[0] - from[0]) * across + (pixel[1] - from[1]) * down) / (across * across + down * down || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(pixel, [from[0] + share * across, from[1] + share * down]);
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function eraseTool(map) {
  const { editor } = map;
  /** @param {Point} pixel @returns {{change: object, sketch: Sketch} | undefined} */
  const planAt = (pixel) => {
    const { subject, at } = editor.hit(pixel) ?? {};
    if (subject && at && map.isPoint(subject)) {
      return { change: { op: "remove", target: target(subject) }, sketch: (pen, view) => ring(pen, view.pixel(at), 13, REMOVAL) };
    }
    /** @type {Site[] | undefined} */
    let nearest;
    let least = REACH;
    for (const { ends } of map.pairs.filter(({ list }) => list !== "blockedBorders")) {
      const [a, b] = ends.map((id) => map.byId.get(id));
      const away = a?.at && b?.at ? distanceToLine(pixel, editor.pixel(a.at), editor.pixel(b.at)) : Infinity;
      if (a && b && away < least) [least, nearest] = [away, [a, b]];
    }
    const border = borderAt(map, pixel);
    const sites = nearest ?? (border && isListed(map, "blockedBorders", border) ? border : undefined);
    const { remove } = nearest ? PAIRS.roads : PAIRS.blockedBorders;
    return sites && { change: { ...remove, ends: sites.map(({ id }) => id) }, sketch: joined(map, sites, REMOVAL) };
  };
  return {
    name: "Erase",
    key: "E",
    hint: "Click a road, a crossing, a blocked border, a city or a model to remove it.",
    hover: (pixel) => editor.sketch(pixel && planAt(pixel)?.sketch),
    click(pixel) {
      const planned = planAt(pixel);
      if (planned) editor.change([planned.change], { sketch: planned.sketch, reorders: true });
    },
  };
}
