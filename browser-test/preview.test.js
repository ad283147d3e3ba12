// The viewer, on the page that `preview` writes.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { frameTimes, picture, point, settled } from "./browser.js";
import { SAMPLES, hall, manyProvinces, manyTriangles, painted, unevenProvinces } from "./maps.js";
import { checkNames, writtenBoxes } from "./names.js";
import { assertNear, preview, sample, scratch } from "./setup.js";

test("the map pans, zooms around the pointer and tells what is there", () =>
  preview(join(SAMPLES, "coilbox"), async (page) => {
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
    preview(join(SAMPLES, path), async (page) => {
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
  preview(hall(join(scratch, "workshop", "test", "hall")), async (page) => {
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
  preview(join(hall(join(scratch, "bare")), "level.gltf"), async (page) => {
    assert.match(await page.innerText("aside"), /cut at Z -1 m/);
    assert.match(await tipAt(page, 4, 15), /\nwest\n.*\nZ -2.00 m$/);
    assert.match(await tipAt(page, 15.8, 5), /^Reachable ground/);
    assert.deepEqual([await tipAt(page, 16.2, 5), await tipAt(page, 27, 15)], ["", ""]);
  }, ["--cut", "-1"]));

test("at every zoom a name is inside its province or points to it", () =>
  preview(unevenProvinces(join(scratch, "uneven")), async (page) => {
    for (const input of await page.locator("[name=Findings]").all()) await input.uncheck();
    const whole = await checkNames(page);
    assert(whole.inside > 20 && whole.led > 3, JSON.stringify(whole));
    for (const key of ["-", "-", "0", "+", "ArrowLeft", "+", "ArrowUp", "+", "+", "+", "+", "+", "+"]) {
      await page.press("#stage", key);
      assert((await checkNames(page)).inside > 0, `no name after ${key}`);
    }
  }));

test("a map's text stays text", () => {
  const text = `</script><!--<script>"'&amp;<img src=x onerror=alert(1)>`;
  const folder = sample((map) => {
    map.title = map.factions[0].name = `</title>${text}`;
    Object.assign(map.provinces[4], { id: "thornvale", name: text });
    map.roads.push([text, "thornvale"]);
  });
  return preview(folder, async (page) => {
    assert.equal(await page.title(), `</title>${text}`);
    assert.equal(await page.locator("img").count(), 0);
    assert((await page.textContent("#findings"))?.includes("</script><!--"));
    assert((await point(page, 700, 450)).tip.startsWith(text));
  });
});

test("a search finds a province by its name or id, and its tip names every neighbour", () => {
  const names = ["Côte d'Or", ...Array.from({ length: 9 }, (_, index) => `Shire ${index}`)];
  return preview(painted(join(scratch, "comb"), [900, 200], names, (x, y) => (y < 100 ? 0 : 1 + Math.floor(x / 100))), async (page) => {
    for (const [typed, tip] of /** @type {const} */ ([["shire-7", /^Shire 7/], ["COTE", /Shire 0, Shire 1, .*Shire 7 and Shire 8$/]])) {
      await page.keyboard.press("/");
      await page.keyboard.type(typed);
      await page.keyboard.press("Enter");
      await settled(page);
      assert.match(await page.innerText("#tip"), tip);
      assert.equal((await point(page)).tip, await page.innerText("#tip"));
    }
  });
});

test("a tip comes back after a zoom or a drag", () =>
  preview(join(SAMPLES, "coilbox"), async (page) => {
    const tip = page.locator("#tip", { hasText: /^Thornvale/ });
    await point(page, 700, 450);
    await page.mouse.wheel(0, -300);
    await page.waitForFunction(() => location.hash.includes("view"));
    assert(await tip.isVisible());
    await page.mouse.down();
    await page.mouse.move(760, 480);
    await page.mouse.up();
    await settled(page);
    assert(await tip.isVisible());
  }));

test("the map has the keys from the start, shows that, and tells what is in its middle", () =>
  preview(join(SAMPLES, "coilbox"), async (page) => {
    assert.equal(await page.$eval("#stage:focus-visible", (stage) => getComputedStyle(stage, "::after").borderTopWidth), "2px");
    for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowLeft");
    await settled(page);
    assert.match(await page.innerText("#tip[aria-live=polite]"), /^Thornvale\n/);
    assert(await page.isVisible("#crosshair"));
  }));

test("a League map's heading follows its layer, and its objects and meshes are found", () =>
  preview(join(SAMPLES, "league"), async (page) => {
    const first = await page.innerText("#facts");
    await page.selectOption("#state", "1");
    assert.match(first, /layer 0 · 24 of 25 meshes/);
    assert.match(await page.innerText("#facts"), /layer 1 · 2[35] of 25 meshes/);
    for (const [typed, tip] of /** @type {const} */ ([["mill_wheel", /^Mill_Wheel/], ["mesh 3", /^Mesh 3\D/]])) {
      await page.fill("#search", typed);
      await page.getByRole("option").filter({ hasText: tip }).first().click();
      await settled(page);
      assert.match(await page.innerText("#tip"), tip);
    }
  }));

test("on a phone no name runs off the edge, and a finding is in view", async () => {
  /** @type {import("./setup.js").Use} */
  const narrow = async (page) => {
    await page.setViewportSize({ width: 390, height: 660 });
    await page.waitForFunction(() => document.getElementById("detail")?.clientWidth === 390);
    const boxes = await writtenBoxes(page);
    assert(boxes.length > 3 && boxes.every(([left, , right]) => left >= 0 && right <= 390));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  };
  await preview(join(SAMPLES, "league"), narrow);
  await preview(sample((map) => (map.crossings.length = 1)), async (page) => {
    await narrow(page);
    const [message, list] = [await page.locator("#findings .message").first().boundingBox(), await page.locator("#list").boundingBox()];
    assert(message && list && message.y + message.height <= list.y + list.height && list.y + list.height <= 660);
  });
});

for (const [name, make, tip] of /** @type {const} */ ([["provinces", manyProvinces, /^Land \d+/], ["triangles", manyTriangles, /^hills/]])) {
  test(`a map with very many ${name} is not painted again while it moves`, (context) =>
    preview(make(join(scratch, "workshop", "test", name)), async (page) => {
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
