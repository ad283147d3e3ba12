// The package against the program on one thread: node speed.js PATH_OF_MAPWRIGHT TARGET_WEB [IMAGE...]

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { SAMPLES, hugeMap } from "../maps.js";
import { filesOf } from "./files.js";

const ROUNDS = 9;
assert(process.argv[3], "usage: node speed.js PATH_OF_MAPWRIGHT TARGET_WEB [IMAGE...]");
const [program, built, ...images] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
/** @type {typeof import("../../crates/mapwright-web/js/mapwright.js")} */
const mapwright = await import(pathToFileURL(join(built, "mapwright.js")).href);
const scratch = mkdtempSync(join(tmpdir(), "mapwright-speed"));

/** @param {() => unknown} work */
async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** They take turns. @param {string} name @param {string[]} words @param {() => Promise<unknown>} call */
async function race(name, words, call) {
  const run = () => assert.equal(spawnSync(program, words, { stdio: "ignore", env: { RAYON_NUM_THREADS: "1" } }).status, 0);
  const [natives, ours] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) natives.push(await time(run)), ours.push(await time(call));
  const [native, best] = [Math.min(...natives), Math.min(...ours)];
  console.log(`| ${name} | ${native.toFixed(0)} ms | ${best.toFixed(0)} ms | ${(best / native).toFixed(2)} | ${ours[0].toFixed(0)} ms |`);
}

console.log(`Loading takes ${(await time(() => mapwright.load())).toFixed(0)} ms.\n\n| Work | Program | Package | Ratio | First call |`);
for (const image of images) {
  const bytes = readFileSync(image);
  await race(`trace ${image}`, ["trace", image, "--rules", "coilbox", "--threads", "1", "--format", "json"], () => mapwright.trace(bytes, { rules: "coilbox" }));
}
const huge = [true, false].map((isGrainy) => hugeMap(mkdtempSync(join(scratch, isGrainy ? "grainy" : "smooth")), isGrainy));
for (const folder of [...huge, ...["coilbox", "ironlark", "league"].map((game) => join(SAMPLES, game))]) {
  const files = filesOf(folder);
  await race(`check ${folder}`, ["check", folder, "--format", "json"], () => mapwright.check(files));
  await race(`preview ${folder}`, ["preview", folder, "-o", join(scratch, "map.png")], () => mapwright.preview(files));
}
rmSync(scratch, { recursive: true });
