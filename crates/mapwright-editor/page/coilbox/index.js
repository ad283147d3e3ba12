// Editing a Coilbox map.

import { ACCENT } from "../editor.js";
import { distance, knob, moving, ring, turnHandle, turnKnob, turning } from "../handles.js";
import { selectTool } from "../select.js";
import { capitalTool, difficultyTool, ownerTool, warpathTool } from "./brushes.js";
import { factionsTab, mapTab, selectionTab } from "./inspector.js";
import { eraseTool, pairTool } from "./links.js";
import { CoilboxMap, target, write } from "./map.js";
import { adoptPaint, cityTool, modelTool } from "./place.js";

/** @param {import("../editor.js").Editor} editor @returns {import("../editor.js").Format} */
export function coilbox(editor) {
  const map = new CoilboxMap(editor);
  const only = () => (editor.selection.length === 1 ? editor.selection[0] : undefined);
  /** @param {Subject} subject */
  const mover = (subject) => ({
    at: /** @type {Point} */ (map.site(subject)?.at ?? map.model(subject).pos),
    change: (/** @type {Point} */ [x, y]) => {
      // Rounding may have carried it past the edge.
      const { width, height } = map.manifest.size;
      return { op: "move", target: target(subject), to: [Math.min(x, width), Math.min(y, height)] };
    },
  });

  /** A province is moved only by its anchor's knob, so that a drag across the land still pans.
   * @param {Point} pixel @param {Hit | undefined} hit */
  function grip(pixel, hit) {
    const [own, subject] = [only(), hit?.subject];
    const [model, at] = [map.model(own), map.site(own)?.at];
    if (own && model && distance(pixel, turnKnob(editor.pixel(model.pos), model.rotation ?? 0)) < 10) {
      return () => turning(editor, model.pos, (degrees) => write(target(own), ["rotation"], degrees || undefined));
    }
    if (own && at && distance(pixel, editor.pixel(at)) < 10) return () => moving(editor, pixel, [mover(own)]);
    if (!subject || !map.isPoint(subject)) return undefined;
    return () => {
      if (!editor.isSelected(subject)) editor.select([subject]);
      return moving(editor, pixel, editor.selection.filter((each) => map.isPoint(each)).map(mover));
    };
  }

  const select = selectTool(editor, {
    hint: "Click to select, with Shift for several. Double-click to rename. Drag cities, models and anchors. Click unlisted paint to make it a province.",
    all: () => [
      ...map.sites.flatMap(({ subject, at }) => (at ? [{ subject, at }] : [])),
      ...map.models().map(({ pos }, id) => ({ subject: { kind: "model", id }, at: pos })),
    ],
    grip,
    click: ({ kind, id }) => kind === "paint" && (editor.isEditable() && adoptPaint(map, String(id)), true),
  });
  const links = [pairTool(map, "roads", "Road", "R"), pairTool(map, "crossings", "Crossing", "X"), pairTool(map, "blockedBorders", "Block", "B")];

  return {
    tools: [select, ownerTool(map), capitalTool(map), difficultyTool(map), cityTool(map), modelTool(map), ...links, warpathTool(map), eraseTool(map)],
    tabs: [selectionTab(map), factionsTab(map), mapTab(map)],
    named: (id) => map.byId.get(id)?.subject,
    withNames: (change) =>
      change.replace(/the (location|faction) "([^"]+)"|"([^"]+)"(?= and ")|(?<=" and )"([^"]+)"/g, (words, kind, ...ids) => {
        const id = ids.find(Boolean);
        return (kind === "faction" ? map.factions().find((faction) => faction.id === id) : map.byId.get(id)?.values)?.name ?? words;
      }),
    read(values) {
      const [{ sites, byId }, models] = [map, map.models()];
      map.read(values);
      editor.renumber("model", models, map.models());
      editor.selection = editor.selection.flatMap((subject) => {
        if (map.site(subject) || map.model(subject)) return [subject];
        const [old, isRenamed] = [byId.get(subject.id), subject.kind === "location" && sites.length === map.sites.length];
        const heir = old && isRenamed ? map.sites[sites.indexOf(old)] : undefined;
        // A location whose id has changed is still in its place.
        return heir && !byId.has(heir.id) && String(heir.at) === String(old?.at) ? [heir.subject] : [];
      });
    },
    removal() {
      const subjects = editor.selection.filter((subject) => map.site(subject) || map.model(subject));
      // The later model goes first, or it would have another number by then.
      const models = subjects.filter(({ kind }) => kind === "model").sort((a, b) => Number(b.id) - Number(a.id));
      return [...subjects.filter(({ kind }) => kind !== "model"), ...models].map((subject) => ({ op: "remove", target: target(subject) }));
    },
    paintSelection(pen, view) {
      for (const subject of editor.selection) {
        const [site, model] = [map.site(subject), map.model(subject)];
        if (model) ring(pen, editor.pixel(model.pos), 13);
        if (!site || !map.outline(pen, view, site)) continue;
        pen.fillStyle = `${ACCENT}30`;
        pen.fill("evenodd");
        strokeCased(pen, ACCENT, 2.5);
      }
      if (!editor.showsKnobs()) return;
      const [site, model] = [map.site(only()), map.model(only())];
      if (site?.isProvince && site.at) knob(pen, editor.pixel(site.at));
      if (model) turnHandle(pen, editor.pixel(model.pos), model.rotation ?? 0);
    },
  };
}
