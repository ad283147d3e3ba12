// New provinces, cities, models and factions.

import { ask } from "../dialog.js";
import { knob } from "../handles.js";
import { target, write } from "./map.js";

/** @typedef {import("./map.js").CoilboxMap} CoilboxMap @typedef {import("../editor.js").EditorTool} EditorTool */

const FACTION_COLORS = ["#3f7fc4", "#c8443c", "#4fa84f", "#d9a630", "#8c5cc4", "#38b0b0", "#d970a8", "#e07830"];

const nameField = () => make("input", { required: true, autocomplete: "off" });

/** Asks what unlisted paint is. @param {CoilboxMap} map @param {string} color */
export async function adoptPaint(map, color) {
  const [{ editor }, name] = [map, nameField()];
  const unpainted = map.sites.filter((site) => site.isProvince && !map.rings(site));
  const options = ["A new province", ...unpainted.map(({ values }) => `The paint of ${values.name}`), "The background, which is no province"];
  const role = make("select", {}, ...options.map((label) => make("option", {}, label)));
  role.onchange = () => (name.disabled = role.selectedIndex > 0);
  const change = () => {
    if (role.selectedIndex === 0) return { op: "create", list: "provinces", entry: { name: name.value.trim(), color } };
    const site = unpainted[role.selectedIndex - 1];
    return site ? write(target(site.subject), ["color"], color) : write("map", ["background"], color);
  };
  const submit = () => editor.change([change()], { reorders: true, isQuiet: true });
  if (!(await ask(`Unlisted paint ${color}`, { Name: name, "It is": role }, submit))) return;
  editor.select(map.sites.filter(({ values }) => values.color === color).map(({ subject }) => subject));
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function cityTool(map) {
  const { editor } = map;
  return {
    name: "City",
    key: "C",
    hint: "Click to add a city, or any other location that is only a point. Then give it a road.",
    async click(pixel) {
      const [pos, name] = [editor.world(pixel), nameField()];
      const submit = () => editor.change([{ op: "create", list: "locations", entry: { name: name.value.trim(), pos } }], { reorders: true, isQuiet: true });
      editor.sketch((pen) => knob(pen, editor.pixel(pos)));
      if (await ask("New city", { Name: name }, submit)) editor.select(map.sites.slice(-1).map(({ subject }) => subject));
      editor.sketch();
    },
  };
}

/** @param {CoilboxMap} map @returns {EditorTool} */
export function modelTool(map) {
  const { editor } = map;
  const file = make("select", { ariaLabel: "The model's file" });
  const game = make("input", { ariaLabel: "The game's name for the model", placeholder: "Its name in the game" });
  file.onchange = () => (game.hidden = file.value !== "");
  return {
    name: "Model",
    key: "M",
    hint: "Click to place this model. The .gltf and .glb files in the map's folder are offered.",
    choices() {
      const names = [...map.files.filter((name) => /\.gl(tf|b)$/i.test(name)), ""];
      if (String(names) !== String([...file.options].map(({ value }) => value)) || file.length === 0) {
        const kept = file.value;
        file.replaceChildren(...names.map((value) => make("option", { value }, value || "A model of the game")));
        if (kept && names.includes(kept)) file.value = kept;
      }
      game.hidden = file.value !== "";
      return [file, game];
    },
    async click(pixel) {
      if (!file.value && !game.value.trim()) return editor.say("type the model's name in the game first, above the map", "error"), game.focus();
      const [pos, model] = [editor.world(pixel), file.value ? { file: file.value } : { game: game.value.trim() }];
      // Another of the same model is most likely meant to be as large.
      const scale = map.models().findLast((other) => JSON.stringify(other.model) === JSON.stringify(model))?.scale;
      const change = { op: "create", list: "models", entry: { model, pos, scale } };
      const { done } = await editor.change([change], { reorders: true, sketch: (pen) => knob(pen, editor.pixel(pos)) });
      if (done) editor.select([{ kind: "model", id: map.models().length - 1 }]);
    },
  };
}

/** @param {CoilboxMap} map */
export function addFaction(map) {
  const value = FACTION_COLORS.find((color) => map.factions().every((faction) => faction.color !== color)) ?? "#808080";
  const [name, color] = [nameField(), make("input", { type: "color", value })];
  const change = () => ({ op: "create", list: "factions", entry: { name: name.value.trim(), color: color.value } });
  return ask("New faction", { Name: name, Colour: color }, () => map.editor.change([change()], { reorders: true, isQuiet: true }));
}
