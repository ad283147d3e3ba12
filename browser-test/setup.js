// What all tests share: the program, one browser and a scratch folder.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launch, open } from "./browser.js";
import { Hands, serve } from "./editing.js";
import { coilbox } from "./maps.js";

assert(process.argv[2], "usage: node run.js PATH_OF_MAPWRIGHT");
export const program = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
export const scratch = mkdtempSync(join(tmpdir(), "mapwright é "));
export const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @typedef {(page: import("./browser.js").Page) => Promise<void>} Use */

/** A new copy of the Coilbox sample. @param {(map: any) => void} [change] */
export function sample(change) {
  return coilbox(mkdtempSync(join(scratch, "map")), change);
}

/** @param {string} map @param {Use} use @param {string[]} options */
export function preview(map, use, options = []) {
  const file = join(mkdtempSync(join(scratch, "page")), "map.html");
  // A map with errors ends the program with 1, and is drawn all the same.
  const { stderr } = spawnSync(program, ["preview", map, "-o", file, ...options]);
  assert(existsSync(file), String(stderr));
  return open(browser, pathToFileURL(file).href, use);
}

/** @param {string} map @param {Use} use */
export async function watched(map, use) {
  const file = join(mkdtempSync(join(scratch, "page")), "map.html");
  const watcher = spawn(program, ["preview", map, "-o", file, "--watch"], { stdio: "ignore" });
  for (let tries = 0; tries < 300 && !existsSync(file); tries++) await sleep(100);
  await open(browser, pathToFileURL(file).href, use).finally(() => watcher.kill());
}

/** @param {string} map @param {(hands: Hands, address: string) => Promise<void>} use */
export async function editor(map, use) {
  const { address, stop } = await serve(program, map);
  await Hands.on(browser, address, map, (hands) => use(hands, address)).finally(stop);
}

/** Runs the program, and fails unless it ends with 0. @param {string[]} words */
export function run(...words) {
  return execFileSync(program, words, { encoding: "utf8", stdio: "pipe" });
}

/** @param {number[]} found @param {number[]} wanted @param {number} slack */
export function assertNear(found, wanted, slack) {
  assert(wanted.every((part, axis) => Math.abs(part - found[axis]) <= slack), `${found} is not near ${wanted}`);
}
