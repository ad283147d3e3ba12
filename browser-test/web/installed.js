// The package as a user has it: packed, and installed in a project of its own.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { scratch } from "../setup.js";

assert(process.argv[3], "usage: node run.js PATH_OF_MAPWRIGHT TARGET_WEB [CONFORMANCE]");
export const [built, conformance] = process.argv.slice(3).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
export const project = mkdtempSync(join(scratch, "project"));

/** @param {string} command */
const npm = (command) => execSync(`npm --silent ${command}`, { cwd: project, encoding: "utf8" }).trim();
writeFileSync(join(project, "package.json"), '{"type": "module"}');
writeFileSync(join(project, "all.js"), 'export * from "mapwright";');
npm(`install --offline --no-audit ${npm(`pack "${built}"`)}`);

/** @type {typeof import("../../crates/mapwright-web/js/mapwright.js")} */
export const mapwright = await import(pathToFileURL(join(project, "all.js")).href);

/** Runs Node in the project, and fails unless it ends with 0. @param {string[]} words */
export function node(...words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, (stdout + stderr).slice(0, 4000));
  return stdout;
}

/** Fails unless TypeScript takes that module in the project. @param {string} source */
export function assertTypes(source) {
  writeFileSync(join(project, "typed.ts"), source);
  const [compiler, types] = ["typescript/bin/tsc", "@types"].map((name) => fileURLToPath(new URL(`../node_modules/${name}`, import.meta.url)));
  node(compiler, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--typeRoots", types, "--types", "node", "typed.ts");
}
