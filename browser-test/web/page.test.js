// The page on which a map is dropped, opened from the disk. `open` fails on any request that leaves it.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, picture, point, settled } from "../browser.js";
import { SAMPLES, coilbox, edit } from "../maps.js";
import { browser, run, sample, scratch } from "../setup.js";
import { built } from "./installed.js";
import { served } from "./served.js";

/** @typedef {import("../browser.js").Page} Page */

const file = join(built, "page/index.html");

/** @param {(page: Page) => Promise<void>} use */
const onPage = (use, address = pathToFileURL(file).href) => open(browser, address, use, "#start");

/** Does something, and gives the summary once the page has finished with it. @param {Page} page @param {() => Promise<unknown>} act */
async function after(page, act) {
  await page.evaluate(() => document.body.removeAttribute("aria-busy"));
  await act();
  await page.waitForSelector('body[aria-busy="false"]');
  return page.innerText("#summary");
}

/** As a file manager does. @param {Page} page @param {string[]} files */
async function drag(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "dragOver", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data: { items: [], files, dragOperationsMask: 1 } });
  }
}

/** @param {Page} page @param {string[]} files */
const drop = (page, ...files) => after(page, () => drag(page, files));

test("a dropped folder gets its verdict and its preview, from a worker", () =>
  onPage(async (page) => {
    const worker = page.waitForEvent("worker");
    assert.equal(await drop(page, join(SAMPLES, "coilbox")), "coilbox (Coilbox) passes");
    assert.match((await worker).url(), /^blob:/);
    assert.match((await point(page, 700, 490)).tip, /Thornvale/);
  }));

test("from a server it reads folders too, however many files they have", () =>
  served(join(built, "page"), (address) =>
    onPage(async (page) => {
      const folder = mkdtempSync(join(scratch, "many"));
      // The browser lists a hundred at a time.
      for (let index = 0; index < 120; index++) writeFileSync(join(folder, `${index}.zip`), "");
      coilbox(join(folder, "deep/isle"));
      assert.match(await drop(page, folder), /^Errors in 120 of 121$/);
    }, address),
  ));

test("the page cannot reach the network", () =>
  onPage(async (page) => {
    const policy = (await page.getAttribute("meta[http-equiv]", "content")) ?? "";
    assert.deepEqual(new Set(policy.match(/(?<= )('.*?'|\w+:|\*)/g)), new Set(["'none'", "data:", "blob:", "'unsafe-inline'", "'wasm-unsafe-eval'"]));
    assert.match(policy, /^default-src 'none'/);
  }));

test("a chosen zip or folder does too, and a fixed map keeps its view", () =>
  onPage(async (page) => {
    const [map, zip] = [sample(), join(scratch, "chosen.zip")];
    run("pack", map, "-o", zip);
    assert.equal(await after(page, () => page.setInputFiles("#files", zip)), "chosen.zip (Coilbox) passes");
    await page.click("#another");
    assert(await page.isVisible("#choose-folder"));

    edit(map, (manifest) => (manifest.blockedBorders[0][0] = "greyfel"));
    assert.match(await after(page, () => page.setInputFiles("#folder", map)), /has errors$/);
    assert.match(await page.innerText("#findings"), /did you mean "greyfell"/);
    await page.click("#zoom-in");
    const { position } = await point(page, 600, 300);
    assert.match(await drop(page, coilbox(map)), /passes$/);
    assert.equal(await page.locator("#findings li").count(), 0);
    assert.deepEqual((await point(page, 600, 300)).position, position);
  }));

test("of many maps the first with errors is shown, and each can be picked", () =>
  onPage(async (page) => {
    const all = join(mkdtempSync(join(scratch, "all")), "maps");
    cpSync(SAMPLES, all, { recursive: true });
    coilbox(join(all, "wrong <b>"), (map) => (map.playerFaction = "<img src=x onerror=alert(1)>"));
    mkdirSync(join(all, "hidden"));
    writeFileSync(join(all, "hidden/map.json.txt"), "{}");
    assert.equal(await drop(page, all), "Errors in 1 of 4; 1 other path could not be checked");
    assert.match(await page.innerText("#problems"), /^Not checked: maps\/hidden\/map\.json\.txt is not named exactly/);
    assert.equal(await page.inputValue("#maps"), "✗ maps/wrong <b> (Coilbox)");
    assert.match(await page.innerText("#findings"), /<img src=x/);

    const pictures = new Set();
    for (const index of [0, 1, 2, 0]) {
      await after(page, () => page.selectOption("#maps", { index }));
      assert.equal(await page.locator("#findings li").count(), 0);
      pictures.add(await picture(page));
      await page.click("#zoom-in");
      await settled(page);
    }
    assert.equal(pictures.size, 3);
  }));

test("what is no map says so, and a later drop takes the place of an earlier one", () =>
  onPage(async (page) => {
    assert.equal(await drop(page, join(SAMPLES, "art")), "No verdict");
    assert.match(await page.innerText("#problems"), /no map in art; looked for/);
    await drop(page, join(SAMPLES, "art"), join(SAMPLES, "league"));
    assert.match(await page.innerText("#problems"), /drop one folder by itself/);
    await drag(page, [join(SAMPLES, "league/millrace.mapgeo")]);
    assert.equal(await drop(page, join(SAMPLES, "export/keep.glb")), "keep.glb (Ironlark) passes");
    assert.match(await page.innerText("#findings"), /no-colliders/);
    assert(await page.isHidden("#problems"));
  }));
