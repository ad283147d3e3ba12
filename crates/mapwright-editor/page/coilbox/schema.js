// The fields of an entry, from the manifest's schema. So a form has every key that the game reads.

import * as fields from "../fields.js";
import { write } from "./map.js";

/** @typedef {import("./map.js").CoilboxMap} CoilboxMap @typedef {() => {target: unknown, values: any}[]} Entries */

/** Where a key's own words would not do. @type {Record<string, string | undefined>} */
const LABELS = { color: "Colour", pos: "Position", aiKey: "AI", enemyAiKey: "Enemy AI", enemyAiCount: "Enemies", searchUrl: "Search URL", modOptionValues: "Game options", startPosType: "Start positions" };
/** These come first, in this order. */
const FIRST = ["name", "title", "id", "owner", "capital", "difficulty", "color", "pos", "anchor"];
/** No two entries would share these. */
const OWN = ["name", "id", "color", "pos", "anchor", "capital"];

/** With what it refers to, and the name of that as its `kind`. @param {CoilboxMap} map @param {any} node @returns {any} */
function resolve(map, node) {
  if (!node.$ref) return node;
  const kind = node.$ref.split("/").pop();
  const base = resolve(map, map.schema.$defs[kind]);
  const properties = (base.properties || node.properties) && { ...base.properties, ...node.properties };
  return { ...base, ...node, kind, properties, required: [...(base.required ?? []), ...(node.required ?? [])] };
}

/** @param {CoilboxMap} map @param {string[]} keys @param {any} node @returns {fields.Control | undefined} */
function controlOf(map, keys, node) {
  const key = keys.join(".");
  const factions = () => map.factions().map(({ id, name }) => ({ value: id, label: name }));
  /** @param {RegExp} ending */
  const files = (ending) => fields.text(() => map.files.filter((name) => ending.test(name)).map((value) => ({ value })));
  if (key === "owner") return fields.choice(() => [{ value: "", label: "Neutral" }, ...factions()]);
  if (key === "playerFaction") return fields.choice(() => [{ value: "", label: "The first that is playable" }, ...factions()]);
  if (key === "warpath.start" || key === "warpath.goal") return fields.text(() => map.sites.map(({ id, values }) => ({ value: id, label: values.name })));
  if (key === "blurb" || key === "description") return fields.prose();
  if (keys[0] === "files") return files(/\.(png|jpe?g|webp|gif|bmp)$/i);
  if (node.kind === "file") return files(new RegExp(node.pattern));
  if (node.kind === "color") return fields.color(() => map.unlistedColors().map((value) => ({ value, label: "unlisted paint" })));
  if (node.kind === "position") return fields.vector(["x", "y"]);
  if (node.enum) return fields.choice(() => node.enum.map((/** @type {string} */ value) => ({ value, label: value || "By chance" })));
  if (node.type === "boolean") return fields.flag(node.default);
  if (node.type === "number" || node.type === "integer") return fields.number(node);
  if (node.type === "object") return fields.pairs();
  // Other lists have their own tools, and there is one version of the format.
  if (node.type === "array") return node.items.type === "string" ? fields.lines() : undefined;
  return "const" in node ? undefined : fields.text();
}

/** @param {string[]} keys @param {any} parent @param {unknown} target @param {any} value */
function changeOf(keys, parent, target, value) {
  const key = keys[keys.length - 1];
  if (String(keys) === "owner") return { op: "setOwner", target, owner: value ?? null };
  if (String(keys) === "capital" && value) return { op: "makeCapital", target };
  if (parent.oneOf && value !== undefined) return write(target, keys.slice(0, -1), { [key]: value });
  return write(target, keys, value);
}

/** @param {CoilboxMap} map @param {any} schema @param {Entries} entries @param {string[]} above
 * @returns {(import("../form.js").Field | import("../form.js").Group)[]} */
export function membersOf(map, schema, entries, above = []) {
  const parent = resolve(map, schema);
  /** Groups come last. @param {string} key */
  const rank = (key) => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length + (resolve(map, parent.properties[key]).properties ? 1 : 0));
  const offered = Object.keys(parent.properties).filter((key) => entries().length < 2 || !OWN.includes(key));
  return offered.sort((a, b) => rank(a) - rank(b)).flatMap(/** @returns {ReturnType<typeof membersOf>} */ (key) => {
    const [node, keys] = [resolve(map, parent.properties[key]), [...above, key]];
    const label = LABELS[key] ?? key[0].toUpperCase() + key.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    const values = () => entries().map(({ values }) => keys.reduce((object, step) => object?.[step], values));
    if (node.properties) {
      const removal = parent.required?.includes(key) ? undefined : () => entries().map(({ target }) => write(target, keys, undefined));
      const isSet = () => values().some((value) => value !== undefined);
      return [{ label, help: node.description, members: membersOf(map, parent.properties[key], entries, keys), isSet, removal }];
    }
    const control = controlOf(map, keys, node);
    /** @param {any} value */
    const changes = (value) => entries().map(({ target }) => changeOf(keys, parent, target, value));
    const derived = key === "id" && /** @type {any} */ (entries()[0]?.target)?.location;
    return control ? [{ label, help: node.description, usual: derived || node.default?.toString(), control, values, changes, isId: key === "id" }] : [];
  });
}
