// The tools that paint a value onto locations: owners, difficulty and the Warpath.

import { badge, distance, dragging } from "../handles.js";
import { chips } from "../elements.js";
import { ENDS, target, write } from "./map.js";

/** @typedef {import("./map.js").CoilboxMap} CoilboxMap @typedef {import("./map.js").Site} Site
 * @typedef {import("../editor.js").EditorTool} EditorTool */

const NEUTRAL = "#9ba7b6";
const DIFFICULTIES = ["#7fd6a0", "#c9dd6b", "#ffd75e", "#ff9b50", "#ff5d6c"];
const GOLD = "#ffd75e";
/** With more locations than this in view, badges would hide the map. */
const MOST_BADGES = 400;

/** A click paints one location, and a drag all that it passes.
 * @param {CoilboxMap} map @param {() => string} color @param {(site: Site) => object} change
 * @param {() => boolean} isForOne Whether only one location can have the value. @returns {Tool} */
function brush(map, color, change, isForOne = () => false) {
  const { editor } = map;
  /** @param {Set<Site>} sites */
  const plan = (sites, fill = color()) => ({
    changes: [...sites].map(change),
    sketch: /** @type {import("../editor.js").Sketch} */ ((pen, view) => map.tint(pen, view, sites, () => fill)),
  });
  return {
    click(pixel) {
      const site = map.siteAt(pixel);
      const { changes, sketch } = plan(new Set(site && [site]));
      editor.change(changes, { sketch });
    },
    drag(start) {
      if (isForOne()) return undefined;
      /** @type {Map<string, Site>} */
      const passed = new Map();
      let last = start;
      return dragging(editor, (pixel) => {
        for (let step = 0, steps = Math.ceil(distance(last, pixel) / 3) || 1; step <= steps; step++) {
          const site = map.siteAt(/** @type {Point} */ (last.map((part, axis) => part + ((pixel[axis] - part) * step) / steps)));
          if (site) passed.set(site.id, site);
        }
        last = pixel;
        return plan(new Set(passed.values()));
      });
    },
  };
}

/** @param {CoilboxMap} map @param {CanvasRenderingContext2D} pen @param {Space} space
 * @param {(site: Site) => [text: string, color: string] | undefined} badgeOf */
function badges(map, pen, space, badgeOf) {
  const shown = map.sites.flatMap((site) => {
    const [at, look] = [site.at && map.editor.pixel(site.at), badgeOf(site)];
    return at && look && holds([0, 0, ...space.size], at) ? [{ at, look }] : [];
  });
  if (shown.length <= MOST_BADGES) for (const { at, look } of shown) badge(pen, at, ...look, space);
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function ownerTool(map) {
  /** @type {string | null | undefined} */
  let chosen;
  const faction = () => (chosen === null ? undefined : (map.factions().find(({ id }) => id === chosen) ?? map.factions()[0]));
  return {
    name: "Owner",
    key: "O",
    hint: "Click locations, or drag across them, to give them this owner. The right button pans.",
    choices() {
      const options = map.factions().map(({ id, name, color }) => ({ value: id, label: name, color }));
      return chips([...options, { value: null, label: "Neutral" }], faction()?.id ?? null, (id) => (chosen = id));
    },
    ...brush(map, () => faction()?.color ?? NEUTRAL, ({ subject }) => ({ op: "setOwner", target: target(subject), owner: faction()?.id ?? null })),
  };
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function capitalTool(map) {
  return {
    name: "Capital",
    key: "K",
    hint: "Click a location to make it its owner's capital.",
    ...brush(map, () => GOLD, ({ subject }) => ({ op: "makeCapital", target: target(subject) }), () => true),
  };
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function difficultyTool(map) {
  let chosen = 2;
  /** @param {Site} site @returns {number} */
  const of = ({ values }) => values.difficulty ?? 1;
  /** @param {Site} site */
  const colorOf = (site) => DIFFICULTIES[of(site) - 1];
  return {
    name: "Difficulty",
    key: "D",
    hint: "Click locations, or drag across them, to set how hard they are to take. The right button pans.",
    choices: () => chips(DIFFICULTIES.map((color, index) => ({ value: index + 1, label: String(index + 1), color })), chosen, (value) => (chosen = value)),
    paint(pen, view, space) {
      map.tint(pen, view, map.sites, colorOf);
      badges(map, pen, space, (site) => [String(of(site)), colorOf(site)]);
    },
    ...brush(map, () => DIFFICULTIES[chosen - 1], ({ subject }) => write(target(subject), ["difficulty"], chosen)),
  };
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function warpathTool(map) {
  let chosen = ENDS[0];
  /** @param {Site} site */
  const change = ({ id, subject }) =>
    ENDS.includes(chosen) ? write("map", ["warpath", chosen], id) : write(target(subject), ["warpath", "kind"], chosen || undefined);
  return {
    name: "Warpath",
    key: "W",
    hint: "Click where a run starts and where it ends, then what happens at the places between.",
    choices() {
      /** @type {string[]} */
      const values = [...ENDS, ...map.schema.$defs.location.properties.warpath.properties.kind.enum];
      const options = values.map((value) => ({ value, label: value ? value[0].toUpperCase() + value.slice(1) : "By chance" }));
      return chips(options, chosen, (value) => (chosen = value));
    },
    paint: (pen, _, space) =>
      badges(map, pen, space, ({ id, values }) => {
        const end = map.endOf(id);
        return end ? [end.toUpperCase(), GOLD] : values.warpath?.kind ? [values.warpath.kind, "#e8ecf1"] : undefined;
      }),
    ...brush(map, () => GOLD, change, () => ENDS.includes(chosen)),
  };
}
