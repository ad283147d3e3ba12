// Findings and their places, and a page under `--watch`.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { point, settled } from "./browser.js";
import { edit, painted } from "./maps.js";
import { assertNear, preview, sample, scratch, watched } from "./setup.js";

/** @param {import("./browser.js").Page} page @param {string} text */
function choose(page, text) {
  return page.locator("#findings [role=button]", { hasText: text }).first().click();
}

test("a finding jumps to its place", () =>
  preview(sample((map) => (map.crossings.length = 1)), async (page) => {
    await choose(page, "Gull Isle");
    assert.match((await point(page)).tip, /^1\. [^]*Gull Isle\nNeutral/);
  }));

test("the places of a finding can be stepped through, each with its own message", () =>
  preview(sample((map) => map.provinces.forEach((/** @type {any} */ province) => (province.dificulty = 1))), async (page) => {
    await page.click("#findings summary");
    await page.locator("#findings [role=link]", { hasText: "Thornvale" }).click();
    assert.match((await point(page)).tip, /^1\. warning\[mistyped-key\]\nthe key "dificulty" in provinces\[4\] \("Thornvale"\)/);
    for (const [key, count, name] of [["n", "6 of 13", "Saltings"], ["p", "5 of 13", "Thornvale"], ["p", "4 of 13", "Greyfell"]]) {
      await page.keyboard.press(key);
      assert.match((await point(page)).tip, new RegExp(`"${name}"[^]*\n${name}\n`));
      assert.equal(await page.innerText("#tour-count"), count);
      assert.match(await page.innerText("#tour-label"), new RegExp(name));
    }
  }));

test("a province of the wrong colour leads to its paint, where the rings are", () =>
  preview(sample((map) => (map.provinces[4].color = "#123456")), async (page) => {
    await choose(page, "province-not-painted");
    assert.match((await point(page)).tip, /^1\. error\[color-not-listed\][^]*\nUnlisted paint #7c9a3c/);
    for (const [x, y] of [[855, 450], [915, 450], [885, 420], [885, 480]]) assert.match((await point(page, x, y)).tip, /^Unlisted paint/);
  }));

test("a pixel's finding shows that very pixel, even in a wide image", () => {
  const folder = painted(join(scratch, "wide"), [9000, 60], ["West", "East"], (x, y) => (x === 7001 && y === 31 ? 0 : Number(x >= 4500)));
  return preview(folder, async (page) => {
    await choose(page, "speck-absorbed");
    assert.match((await point(page)).tip, /^Pixel 7001, 31\n#7fffff/);
    assert.match(await page.innerText("#position"), /pixel 7001, 31$/);
    const colors = await page.$eval("#detail", (element) => {
      const canvas = /** @type {HTMLCanvasElement} */ (element);
      return [0, 24, -24].map((x) => String(canvas.getContext("2d")?.getImageData(canvas.width / 2 + x, canvas.height / 2, 1, 1).data));
    });
    assert.deepEqual(colors, ["127,255,255,255", "255,255,254,255", "255,255,254,255"]);
  });
});

test("a map with no manifest to speak of and no images still lists its findings", () => {
  const folder = mkdtempSync(join(scratch, "empty"));
  writeFileSync(join(folder, "map.json"), "{");
  return preview(folder, async (page) => assert.match(await page.innerText("#findings"), /manifest-json/));
});

test("a watched page follows the map, and keeps its view through a broken save and a missing file", () => {
  const folder = sample();
  const manifest = join(folder, "map.json");
  return watched(folder, async (page) => {
    let loads = 0;
    page.on("load", () => loads++);
    await page.uncheck("[name=Borders]");
    await point(page, 700, 450);
    await page.mouse.wheel(0, -500);
    await page.waitForFunction(() => location.hash.includes("view"));
    const before = await point(page, 700, 500);
    await sleep(1200);
    assert.equal(loads, 0, "the page reloaded though nothing changed");
    const good = readFileSync(manifest, "utf8").replace("Kestrel Sound", "Second draft");
    for (const [text, verdict] of [["{", "1 error"], ["", "Cannot be checked"], [good, "No findings"]]) {
      if (text) writeFileSync(manifest, text);
      else rmSync(manifest);
      await page.waitForSelector(`#verdict:text("${verdict}")`);
      const now = await point(page, 700, 500);
      assertNear(now.position, before.position, 1);
      assert.equal(now.tip, before.tip);
      assert.equal(await page.isVisible("#stale"), text !== good);
      assert(!(await page.isChecked("[name=Borders]")));
    }
    assert.equal(await page.innerText("h1"), "Second draft");
  });
});

test("a reload keeps the place in a long list, and the chosen finding", () => {
  const folder = sample((map) => map.roads.push(...Array.from({ length: 250 }, (_, index) => [`nowhere-${index}`, "greyfell"])));
  return watched(folder, async (page) => {
    const entry = page.locator("#findings li", { hasText: '"nowhere-140"' });
    await page.locator("#rest").scrollIntoViewIfNeeded();
    await entry.getByRole("button").click();
    await page.waitForFunction(() => location.hash.includes("nowhere-140"));
    const before = await entry.boundingBox();
    edit(folder, (map) => (map.title = "Second draft"));
    await page.waitForSelector("h1:text('Second draft')");
    await settled(page);
    assert.deepEqual(await entry.boundingBox(), before);
    assert.match(await page.innerText("#findings .chosen"), /nowhere-140/);
  });
});
