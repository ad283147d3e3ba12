// The package gives what the program gives, and its types describe all of it.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { SAMPLES } from "../maps.js";
import { program, scratch } from "../setup.js";
import { filesOf } from "./files.js";
import { assertTypes, conformance, mapwright } from "./installed.js";

/** Each result that has been seen, as TypeScript. */
const typed = new Set();

/** @param {string} cwd @param {string[]} words @returns {Promise<string>} */
function printed(cwd, words) {
  return new Promise((resolve) => execFile(program, words, { cwd, maxBuffer: 1 << 28 }, (_, stdout) => resolve(stdout)));
}

/** Where the program prints nothing, the package has to throw.
 * @param {string} folder @param {string[]} words @param {() => Promise<unknown>} call @param {string} type */
async function assertSame(folder, words, call, type) {
  const running = printed(folder, [...words, "--format", "json"]);
  const found = await call().catch((error) => (["crashed", "invalid-argument"].includes(error.code) ? Promise.reject(error) : error.result));
  const text = await running;
  assert.deepEqual(found, text ? JSON.parse(text) : undefined, `${words.join(" ")} in ${folder}`);
  if (found) typed.add(`(${JSON.stringify(found, (_, value) => (Array.isArray(value) ? value.slice(0, 4) : value))}) satisfies m.${type};`);
}

/** @param {string} folder @param {string[]} paths */
async function assertSameMaps(folder, paths) {
  const files = filesOf(folder);
  assert(paths.length > 0, `there is nothing in ${folder}`);
  for (const path of paths) {
    await assertSame(folder, ["check", path], () => mapwright.check(files, { path }), "Results");
    await assertSame(folder, ["inspect", path], () => mapwright.inspect(files, { path }), "Inspection");
  }
}

/** @param {string} folder */
const namesIn = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => name.replaceAll("\\", "/"));
/** @param {string} suite */
const casesOf = (suite) => readdirSync(join(conformance, suite), { withFileTypes: true }).filter((entry) => entry.isDirectory()).map(({ name }) => join(conformance, suite, name));

test("each file and folder of the samples", () => assertSameMaps(SAMPLES, [".", ...namesIn(SAMPLES)]));

test("the samples with options", async () => {
  const files = filesOf(SAMPLES);
  const [path, colors] = ["coilbox/provinces.png", "coilbox/map.json"];
  /** @type {[string, () => Promise<unknown>, string][]} */
  const calls = [
    ["inspect . --map millrace", () => mapwright.inspect(files, { map: "millrace" }), "Inspection"],
    ["check ironlark --body-radius 3 --body-slope 10", () => mapwright.check(files, { path: "ironlark", body: { radius: 3, slope: 10 } }), "Results"],
    ["check export/keep.glb --allow no-colliders", () => mapwright.check(files, { path: "export/keep.glb", allow: ["no-colliders"] }), "Results"],
    [`trace ${path} --colors ${colors}`, () => mapwright.trace(files, { path, colors }), "Trace"],
    [`trace ${path} --background #3f7fc4 --wrap-x`, () => mapwright.trace(files, { path, background: "#3f7fc4", wrapX: true }), "Trace"],
    [`trace art/isle.png --colors ${colors} --rules exact`, () => mapwright.trace(files, { path: "art/isle.png", colors, rules: "exact" }), "Trace"],
    ["trace art/isle.png --speck-size 20", () => mapwright.trace(files, { path: "art/isle.png", speckSize: 20 }), "Trace"],
    [`trace art/isle.png --colors ${colors} --lint`, () => mapwright.trace(files, { path: "art/isle.png", colors, lint: true }), "Verdict"],
  ];
  for (const [words, call, type] of calls) await assertSame(SAMPLES, words.split(" "), call, type);
});

test("previews are the same bytes", async () => {
  for (const path of ["coilbox", "ironlark", "league"]) {
    for (const format of /** @type {const} */ (["png", "svg", "html"])) {
      const file = join(scratch, `${path}.${format}`);
      const drawing = printed(SAMPLES, ["preview", path, "-o", file, "--size", "400"]);
      const found = Buffer.from(await mapwright.preview(filesOf(SAMPLES), { path, format, size: 400 }));
      await drawing;
      assert(found.equals(readFileSync(file)), basename(file));
    }
  }
});

const further = { skip: !conformance && "no folder of conformance maps was given" };

test("each Coilbox conformance map, zip and game", further, async () => {
  for (const folder of casesOf("coilbox")) await assertSameMaps(folder, ["map"]);
  for (const suite of ["zip", "games"]) await assertSameMaps(join(conformance, suite), readdirSync(join(conformance, suite)));
});

test("each Ironlark conformance map", further, async () => {
  for (const folder of casesOf("ironlark")) await assertSameMaps(folder, [".", ...namesIn(folder).filter((name) => /^workshop\/[^/]+\/[^/]+$/.test(name))]);
});

test("each League conformance folder and file", further, async () => {
  for (const folder of casesOf("league")) await assertSameMaps(folder, [".", ...namesIn(folder).filter((name) => !/\.(json|md)$/.test(name))]);
});

test("each conformance trace", further, async () => {
  for (const folder of [...casesOf("trace"), ...casesOf("real-provinces")]) {
    const colors = existsSync(join(folder, "definition.csv")) ? "definition.csv" : undefined;
    const words = ["trace", "provinces.png", "--rules", "coilbox", ...(colors ? ["--colors", colors] : [])];
    await assertSame(folder, words, () => mapwright.trace(filesOf(folder), { colors, rules: "coilbox" }), "Trace");
  }
});

test("the types have every key of those results", () => {
  assert(typed.size > 0);
  assertTypes(`import type * as m from "mapwright";\n${[...typed].join("\n")}`);
});
