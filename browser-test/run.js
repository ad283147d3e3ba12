// Tests the HTML preview in headless Chromium: node run.js PATH_OF_MAPWRIGHT
// CHROMIUM names the browser if it is not on PATH, and SCREENSHOTS a folder for a picture of each page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { frameTimes, launch, picture, point, visit } from "./browser.js";
import { SAMPLES, coilbox, edit, hall, manyProvinces, manyTriangles, unevenProvinces } from "./maps.js";
import { checkNames } from "./names.js";

assert(process.argv[2], "usage: node run.js PATH_OF_MAPWRIGHT");
const program = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
const scratch = mkdtempSync(join(tmpdir(), "mapwright é "));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string} name @param {string} map @param {Parameters<typeof visit>[2]} use @param {string[]} options */
function preview(name, map, use, options = []) {
  const file = join(scratch, `${name}.html`);
  try {
    execFileSync(program, ["preview", map, "-o", file, ...options], { stdio: "pipe" });
  } catch (failure) {
    // A map with errors may end the program with 1, and is drawn all the same.
    if (!existsSync(file)) throw failure;
  }
  return visit(browser, file, use);
}

/** @param {number[]} found @param {number[]} wanted @param {number} slack */
function assertNear(found, wanted, slack) {
  assert(wanted.every((part, axis) => Math.abs(part - found[axis]) <= slack), `${found} is not near ${wanted}`);
}

test("the map pans, zooms around the pointer and tells what is there", () =>
  preview("coilbox", join(SAMPLES, "coilbox"), async (page) => {
    assertNear((await point(page)).position, [1600, 1000], 4);
    const before = await point(page, 700, 450);
    assert.match(before.tip, /^Thornvale\nNeutral, difficulty 2/);
    await page.mouse.wheel(0, -500);
    await page.waitForFunction(() => location.hash.includes("view"));
    assertNear((await point(page, 700, 450)).position, before.position, 4);
    assert((await point(page)).position[0] < 1300);
    await page.mouse.down();
    await page.mouse.move(985, 500);
    await page.mouse.up();
    assertNear((await point(page, 800, 500)).position, before.position, 4);
    await page.keyboard.press("0");
    assertNear((await point(page, 700, 450)).position, before.position, 4);
  }));

for (const [name, path] of [["coilbox", "coilbox"], ["ironlark", "ironlark/workshop/mapwright/lantern-isle"], ["league", "league"]]) {
  test(`every switch of the ${name} sample changes the picture`, () =>
    preview(`${name}-switches`, join(SAMPLES, path), async (page) => {
      const first = await picture(page);
      const switches = await page.getByRole("checkbox").all();
      assert(switches.length >= 4);
      for (const input of switches) {
        await input.click();
        assert((await picture(page)) !== first, `${await input.getAttribute("name")} changed nothing`);
        await input.click();
      }
      assert((await picture(page)) === first);
      if (name === "league") {
        await page.selectOption("#state", "1");
        assert((await picture(page)) !== first);
      }
      assert.notEqual((await point(page, 700, 450)).tip, "");
    }));
}

/** The tip at a position in Blender's axes. @param {import("./browser.js").Page} page @param {number} x @param {number} y */
async function tipAt(page, x, y) {
  const [[left, top], [right, bottom]] = [(await point(page, 500, 100)).position, (await point(page, 1300, 800)).position];
  return (await point(page, 500 + (800 * (x - left)) / (right - left), 100 + (700 * (y - top)) / (bottom - top))).tip;
}

test("a tip tells the kind of ground and each height, in Blender's axes", () =>
  preview("hall", hall(join(scratch, "workshop", "test", "hall")), async (page) => {
    assert.match(await tipAt(page, 4, 15), /^Reachable ground\nZ -2.00 m\n[^]*\nroof\n.*\nZ 4.00 m$/);
    assert.match(await tipAt(page, 27, 15), /^Cut-off ground\nZ 1.25 m/);
    assert.match(await tipAt(page, 10.8, 10.8), /^Floor not solid\n.* m² of "tile"\nZ -2.00 m/);
    for (const x of [14.1, 14.4, 17]) {
      assertNear([Number((await tipAt(page, x, 5)).match(/^Reachable ground\nZ (\S+) m/)?.[1])], [(x - 20) / 4], 0.03);
    }
    await page.uncheck("[name='Floor not solid']");
    assert.match(await tipAt(page, 10.8, 10.8), /^roof/);
    await page.check("[name='Floor not solid']");
  }));

test("a cut takes off what is above it, and says so", () =>
  preview("cut", join(hall(join(scratch, "bare")), "level.gltf"), async (page) => {
    assert.match(await page.innerText("aside"), /cut at Z -1 m/);
    assert.match(await tipAt(page, 4, 15), /\nwest\n.*\nZ -2.00 m$/);
    assert.match(await tipAt(page, 15.8, 5), /^Reachable ground/);
    assert.deepEqual([await tipAt(page, 16.2, 5), await tipAt(page, 27, 15)], ["", ""]);
  }, ["--cut", "-1"]));

test("at every zoom a name is inside its province or points to it", () =>
  preview("names", unevenProvinces(join(scratch, "uneven")), async (page) => {
    for (const input of await page.locator("input[name=Findings]").all()) await input.uncheck();
    const whole = await checkNames(page);
    assert(whole.inside > 20 && whole.led > 3, JSON.stringify(whole));
    for (const key of ["-", "-", "0", "+", "ArrowLeft", "+", "ArrowUp", "+", "+", "+", "+", "+", "+"]) {
      await page.press("#stage", key);
      assert((await checkNames(page)).inside > 0, `no name after ${key}`);
    }
  }));

test("a finding jumps to its place", () =>
  preview("finding", coilbox(join(scratch, "cut off"), (map) => (map.crossings.length = 1)), async (page) => {
    await page.locator("#findings [role=button]", { hasText: "Gull Isle" }).first().click();
    assert.match((await point(page)).tip, /^1\. [^]*Gull Isle\nNeutral/);
  }));

test("each place of a finding is listed, and has its own message on the map", () => {
  const folder = coilbox(join(scratch, "places"), (map) => {
    for (const province of map.provinces) province.dificulty = 1;
  });
  return preview("places", folder, async (page) => {
    await page.click("#findings summary");
    await page.locator("#findings [role=link]", { hasText: "Thornvale" }).click();
    assert.match((await point(page)).tip, /^1\. mistyped-key\nthe key "dificulty" in provinces\[4\] \("Thornvale"\)/);
  });
});

test("a map with no manifest to speak of and no images still lists its findings", () => {
  const folder = mkdtempSync(join(scratch, "empty"));
  writeFileSync(join(folder, "map.json"), "{");
  return preview("refused", folder, async (page) => assert.match(await page.innerText("#findings"), /manifest-json/));
});

test("a map's text stays text", () => {
  const text = `</script><!--<script>"'&amp;<img src=x onerror=alert(1)>`;
  const folder = coilbox(join(scratch, "text"), (map) => {
    map.title = map.factions[0].name = `</title>${text}`;
    Object.assign(map.provinces[4], { id: "thornvale", name: text });
    map.roads.push([text, "thornvale"]);
  });
  return preview("text", folder, async (page) => {
    assert.equal(await page.title(), `</title>${text}`);
    assert.equal(await page.locator("img").count(), 0);
    assert((await page.textContent("#findings"))?.includes("</script><!--"));
    assert((await point(page, 700, 450)).tip.startsWith(text));
  });
});

test("a watched page follows the map and keeps its view", async () => {
  const [folder, file] = [coilbox(join(scratch, "watched"), () => {}), join(scratch, "watched.html")];
  const watcher = spawn(program, ["preview", folder, "-o", file, "--watch"], { stdio: "ignore" });
  try {
    for (let tries = 0; tries < 300 && !existsSync(file); tries++) await sleep(100);
    await visit(browser, file, async (page) => {
      let loads = 0;
      page.on("load", () => loads++);
      await page.uncheck("[name=Borders]");
      await point(page, 700, 450);
      await page.mouse.wheel(0, -500);
      await page.waitForFunction(() => location.hash.includes("view"));
      const before = await point(page, 600, 300);
      await sleep(1500);
      assert.equal(loads, 0, "the page reloaded though nothing changed");
      edit(folder, (map) => (map.title = "Second draft"));
      await page.waitForSelector("h1:text('Second draft')");
      assertNear((await point(page, 600, 300)).position, before.position, 1);
      assert(!(await page.isChecked("[name=Borders]")));
    });
  } finally {
    watcher.kill();
  }
});

for (const [name, make, tip] of /** @type {const} */ ([["provinces", manyProvinces, /^Land \d+/], ["triangles", manyTriangles, /^hills/]])) {
  test(`a map with very many ${name} is not painted again while it moves`, (context) =>
    preview(name, make(join(scratch, "workshop", "test", name)), async (page) => {
      const { frames, repaint } = await frameTimes(page);
      const [median, slow] = [0.5, 0.95].map((share) => frames[Math.floor(share * frames.length)].toFixed(1));
      context.diagnostic(`frames: median ${median} ms, 95th percentile ${slow} ms; full repaint ${repaint.toFixed(0)} ms`);
      const isRepainted = await page.$eval("#detail", (element) => {
        const canvas = /** @type {HTMLCanvasElement} */ (element);
        const before = canvas.toDataURL();
        canvas.parentElement?.dispatchEvent(new WheelEvent("wheel", { deltaY: -900, clientX: 885, clientY: 450 }));
        return canvas.toDataURL() !== before;
      });
      assert(!isRepainted);
      assert.match((await point(page)).tip, tip);
    }));
}
