// The tabs beside the map: the selection, the factions and the map's own keys.

import { FormHolder } from "../form.js";
import { refill, swatch } from "../elements.js";
import { PAIRS, target } from "./map.js";
import { addFaction } from "./place.js";
import { membersOf } from "./schema.js";
import { Table } from "./table.js";

/** @typedef {import("./map.js").CoilboxMap} CoilboxMap @typedef {import("../editor.js").Tab} Tab */

/** @param {string} label @param {() => unknown} onclick @param {string} [title] */
function button(label, onclick, title = "") {
  return make("button", { onclick: () => document.body.ariaBusy === "true" || onclick(), title }, label);
}

/** Buttons that move an entry within its list. @param {CoilboxMap} map
 * @param {() => {targets: unknown[], index: number}} place @param {(index: number) => void} moved */
function orderButtons(map, place, moved) {
  /** @param {number} way */
  const move = async (way) => {
    const { targets, index } = place();
    if (!targets[index + way]) return;
    const change = { op: "reorder", target: targets[index], before: targets[way < 0 ? index - 1 : index + 2] };
    if ((await map.editor.change([change], { reorders: true })).done) moved(index + way);
  };
  return [button("Earlier", () => move(-1), "List it earlier in map.json"), button("Later", () => move(1), "List it later in map.json")];
}

/** Each pair with a button that removes it. @param {CoilboxMap} map @param {import("./map.js").Pair[]} pairs @param {string} [own] */
function pairRows(map, pairs, own) {
  return pairs.map(({ list, ends }) => {
    const others = ends.filter((id) => id !== own);
    const label = `${PAIRS[list].name}: ${others.map((id) => map.byId.get(id)?.values.name ?? id).join(", ")}`;
    const remove = button("×", () => map.editor.change([{ ...PAIRS[list].remove, ends }]), "Remove it");
    Object.assign(remove, { ariaLabel: `Remove ${label}`, value: JSON.stringify(ends) });
    return make("div", {}, button(label, () => map.editor.select(others.flatMap((id) => map.byId.get(id)?.subject ?? []))), remove);
  });
}

/** @param {CoilboxMap} map @returns {Tab} */
export function selectionTab(map) {
  const { editor } = map;
  const [table, holder, heading, links] = [new Table(map), new FormHolder(editor), make("h2"), make("fieldset", { className: "rows" })];
  const sites = () => editor.selection.flatMap((subject) => map.site(subject) ?? []);
  /** Locations if there are any, and otherwise models. */
  const entries = () => {
    const models = editor.selection.filter((subject) => map.model(subject)).map((subject) => ({ subject, values: map.model(subject) }));
    return (sites().length > 0 ? sites() : models).map(({ subject, values }) => ({ target: target(subject), values }));
  };
  const place = () => {
    const [site] = sites();
    const list = site ? map.sites.filter(({ isProvince }) => isProvince === site.isProvince) : [];
    const targets = site ? list.map(({ subject }) => target(subject)) : map.models().map((_, model) => ({ model }));
    return { targets, index: site ? list.indexOf(site) : Number(editor.selection[0].id) };
  };
  const order = orderButtons(map, place, (id) => sites().length === 0 && editor.select([{ kind: "model", id }]));
  const actions = make("fieldset", { className: "buttons" }, button("Remove", () => editor.remove(), "Remove it from map.json (Delete)"), ...order);
  const help = make("p", {}, "Click a location or a model to change it. Hold Shift to select several, or to drag a box around them.");
  return {
    name: "Locations",
    element: make("div", {}, table.element, make("div", {}, heading, help, holder.element, links, actions)),
    update() {
      const [[site], count] = [sites(), entries().length];
      const kind = !site ? "model" : count > 1 ? "location" : site.isProvince ? "province" : "point";
      table.element.classList.toggle("alone", count === 0);
      table.update();
      heading.textContent = count > 1 ? counted(count, kind) : count === 0 ? "" : (site?.values.name ?? "Model");
      holder.update(`${editor.choice} ${kind} ${count}`, () => (count > 0 ? membersOf(map, { $ref: kind }, entries) : []));
      holder.element.classList.toggle("renames", Boolean(site) && count === 1);
      refill(links, site && count === 1 ? pairRows(map, map.pairs.filter(({ ends }) => ends.includes(site.id)), site.id) : []);
      [help.hidden, actions.hidden] = [count > 0, count === 0];
      for (const one of order) one.hidden = count > 1;
    },
  };
}

/** @param {CoilboxMap} map @returns {Tab} */
export function factionsTab(map) {
  const { editor } = map;
  const [holder, list] = [new FormHolder(editor), make("div", { className: "rows" })];
  let [index, choice, era, count] = [0, 0, 0, 0];
  /** @type {string | undefined} */
  let id;
  /** @param {number} chosen */
  const choose = (chosen) => (([index, id] = [chosen, undefined]), choice++, update());
  const targets = () => map.factions().map(({ id }) => ({ faction: id }));
  const update = () => {
    // It is known by its id, unless this tab has changed that.
    const found = map.factions().findIndex((faction) => faction.id === id);
    if (found < 0 && (era !== editor.client.era || count !== map.factions().length)) choice++;
    index = found >= 0 ? found : Math.min(index, map.factions().length - 1);
    [id, era, count] = [map.factions()[index].id, editor.client.era, map.factions().length];
    refill(list, map.factions().map(({ name, color }, own) => {
      return make("button", { ariaPressed: String(own === index), onclick: () => choose(own) }, swatch(color), name);
    }));
    holder.update(String(choice), () => membersOf(map, { $ref: "faction" }, () => [{ target: targets()[index], values: map.factions()[index] }]));
  };
  const add = button("Add a faction", async () => (await addFaction(map)) && choose(map.factions().length - 1));
  const remove = button("Remove", () => editor.change([{ op: "remove", target: targets()[index] }], { reorders: true }), "Its locations become neutral");
  const land = button("Select its land", () => editor.select(map.sites.filter(({ values }) => values.owner === id).map(({ subject }) => subject)));
  const order = orderButtons(map, () => ({ targets: targets(), index }), () => {});
  const [above, below] = [[add], [remove, ...order, land]].map((buttons) => make("fieldset", { className: "buttons" }, ...buttons));
  return { name: "Factions", element: make("div", {}, list, above, make("div", { className: "group" }, holder.element), below), update };
}

/** @param {CoilboxMap} map @returns {Tab} */
export function mapTab(map) {
  const [holder, strays] = [new FormHolder(map.editor), make("fieldset", { className: "rows" })];
  return {
    name: "Map",
    element: make("div", {}, holder.element, strays),
    update() {
      holder.update("", () => membersOf(map, map.schema, () => [{ target: "map", values: map.manifest }]));
      // No location's form has a pair of two unknown ids.
      refill(strays, pairRows(map, map.pairs.filter(({ ends }) => !ends.some((id) => map.byId.has(id)))));
    },
  };
}
