// A folder as the package takes it.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** Paths have the system's own slash, as a user's would. @param {string} folder @param {string} [prefix] */
export function filesOf(folder, prefix = "") {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [join(prefix, name), readFileSync(join(folder, name))]));
}
