// What the package takes, what it throws, and where it runs.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "../browser.js";
import { SAMPLES, coilbox } from "../maps.js";
import { browser, run } from "../setup.js";
import { filesOf } from "./files.js";
import { assertTypes, mapwright, node, project } from "./installed.js";
import { served } from "./served.js";

const { MapwrightError, check, inspect, load, preview, trace } = mapwright;
const installed = join(project, "node_modules/mapwright");
const isle = filesOf(join(SAMPLES, "coilbox"));

/** @param {Promise<unknown>} call @param {string} code @param {RegExp} message */
async function assertThrows(call, code, message) {
  await assert.rejects(call, (error) => error instanceof MapwrightError);
  await assert.rejects(call, { code, message });
  assert.equal((await check(isle)).ok, true);
}

test("the package holds the module, its types and its licences, and not the page", () => {
  const licences = ["LICENSE-APACHE", "LICENSE-MIT", "LICENSE-THIRD-PARTY.txt"];
  assert.deepEqual(readdirSync(installed).sort(), [...licences, "README.md", "mapwright.d.ts", "mapwright.js", "mapwright.wasm", "package.json"]);
  assert.equal(`mapwright ${JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).version}\n`, run("--version"));
  assert.match(readFileSync(join(installed, licences[2]), "utf8"), /Bitstream/);
});

test("the examples of its manual run", () => {
  run("pack", coilbox(join(project, "isle")), "-o", join(project, "isle.zip"));
  const examples = [...readFileSync(join(installed, "README.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  const printed = examples.map(([, example]) => node("--input-type=module", "--eval", example));
  assert.equal(printed.length, 3);
  for (const [, example] of examples) assertTypes(example);
  [/^[0-9a-f]{16}\n$/, /Harrowmouth borders Aldermere/, /^no-map no map in notes.txt/].forEach((wanted, index) => assert.match(printed[index], wanted));
  assert.equal(readFileSync(join(project, "isle.png")).toString("latin1", 1, 4), "PNG");
});

test("bytes and paths are taken in any usual form", async () => {
  const wanted = await inspect(isle);
  /** @type {((bytes: Buffer<ArrayBuffer>) => Blob | ArrayBuffer | DataView)[]} */
  const forms = [(bytes) => new Blob([bytes]), (bytes) => new Uint8Array(bytes).buffer, (bytes) => new DataView(new Uint8Array([0, ...bytes]).buffer, 1)];
  for (const form of forms) assert.deepEqual(await inspect(new Map(Object.entries(isle).map(([path, bytes]) => [path, form(bytes)]))), wanted);
  assert.deepEqual(await inspect({ ...isle, "map.json": String(isle["map.json"]) }), wanted);
  for (const folder of ["isle/", ".\\isle\\", "/isle//"]) {
    const files = Object.entries(isle).map(([path, bytes]) => [folder + path, bytes]);
    assert.deepEqual(await inspect(Object.fromEntries([[folder, ""], ...files])), { ...wanted, path: "isle" });
  }
  assert.deepEqual(await trace(isle["provinces.png"]), await trace(isle, { path: "provinces.png" }));
});

test("a failure is an exception with a code, and the next call works", async () => {
  const [two, wrong] = [filesOf(SAMPLES), /** @type {(value: unknown) => any} */ ((value) => value)];
  await assertThrows(check({}), "no-map", /^no map in \./);
  await assertThrows(check({ "map.json.txt": "{}" }), "misnamed", /not named exactly map\.json/);
  await assertThrows(check({ "game.sdz": "not a zip" }), "unreadable", /game\.sdz/);
  await assertThrows(check(isle, { path: "gone" }), "unreadable", /"gone"/);
  await assertThrows(inspect(two), "several-maps", /the option "map"/);
  await assertThrows(inspect(two, { map: "nowhere" }), "no-such-map", /"nowhere"/);
  await assertThrows(preview(isle, { layer: 1 }), "unsupported", /only a League map/);
  await assertThrows(trace(isle["map.json"]), "unreadable", /neither a PNG nor a BMP/);
  await assertThrows(trace(isle["provinces.png"], { colors: ["#12345"] }), "invalid-colors", /#12345/);
  await assertThrows(check({ "map.json": new Uint8Array(65 << 20) }), "limit", /max_bytes/);
  await assertThrows(check(wrong(isle["map.json"])), "invalid-argument", /an object or a Map/);
  await assertThrows(check(wrong({ "map.json": {} })), "invalid-argument", /"map\.json" must be/);
  await assertThrows(check(isle, wrong("json")), "invalid-argument", /must be an object/);
  await assertThrows(preview(isle, wrong({ szie: 300 })), "invalid-argument", /did you mean "size"/);
  await assertThrows(preview(isle, { cut: NaN }), "invalid-argument", /"cut"/);
  await assertThrows(preview(isle, { size: 3 }), "invalid-argument", /from 256/);
});

test("running out of memory spoils no later call", () => {
  // 400 pages are 26 MB, and the picture alone needs more.
  const script = `import { readFileSync } from "node:fs"; import { check, preview } from "mapwright";
    const files = { "level.glb": readFileSync(${JSON.stringify(join(SAMPLES, "export/keep.glb"))}) };
    console.log(await preview(files, { size: 8192 }).catch((error) => error.code), (await check(files)).maps.length);`;
  assert.equal(node("--wasm-max-mem-pages=400", "--input-type=module", "--eval", script), "crashed 1\n");
});

test("the module is loaded from elsewhere, also after a failure", async () => {
  const [usual, moved] = [join(installed, "mapwright.wasm"), join(project, "moved.wasm")];
  renameSync(usual, moved);
  try {
    await assert.rejects(load(), { code: "not-loaded", message: /ENOENT/ });
    await assert.rejects(check(isle), { code: "not-loaded" });
    for (const wasm of [moved, readFileSync(moved)]) assert.equal(await load(wasm).then(async () => (await check(isle)).ok), true);
  } finally {
    renameSync(moved, usual);
  }
});

test("its types tell the results apart, and refuse a wrong call", () => {
  assertTypes(`import { MapwrightError, check, inspect, preview, trace } from "mapwright";
    const map = await inspect({ "isle.zip": new Blob() });
    if (map.format === "league") map.details?.materials[0].toUpperCase();
    const [svg, picture]: [string, Blob] = [await preview({}, { format: "svg" }), new Blob([await preview({})])];
    const counts: number[] = [(await trace(new Uint8Array())).width, (await trace({}, { lint: true })).diagnostics.length];
    await check(new Map()).catch((error) => error instanceof MapwrightError && error.code === "no-map");
    // @ts-expect-error
    await check({}, { size: 300 });`);
});

test("it runs in a browser as it is", () =>
  served(installed, (address) =>
    open(browser, address, async (page) => {
      const files = Object.entries(isle).map(([path, bytes]) => /** @type {const} */ ([path, new Uint8Array(bytes)]));
      const found = await page.evaluate(async ({ files, script }) => (await import(script)).inspect(new Map(files)), { files, script: "/mapwright.js" });
      assert.deepEqual(found, await inspect(isle));
    }, "html"),
  ));
