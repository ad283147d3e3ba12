// Editing an Ironlark map, and viewing a League map.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { point } from "./browser.js";
import { SAMPLES, hall } from "./maps.js";
import { assertNear, editor, run, scratch } from "./setup.js";

/** @param {string} folder @returns {{position: number[], yaw: number}[]} */
function spawnsOf(folder) {
  const points = readFileSync(join(folder, "map.toml"), "utf8").matchAll(/position = (\[.*?\]), yaw = ([\d.]+)/g);
  return [...points].map(([, position, yaw]) => ({ position: JSON.parse(position), yaw: Number(yaw) }));
}

test("spawn points are added, dragged, turned and deleted, and land on the ground", () =>
  editor(hall(join(scratch, "workshop", "test", "spawns")), async (hands) => {
    const { page, folder } = hands;
    await hands.tool("Add spawn");
    await hands.drag([4, 15], [0, 15]);
    assertNear([...spawnsOf(folder)[1].position, spawnsOf(folder)[1].yaw], [4, -1, -15, 90], 0.1);
    await hands.tool("Select");
    await hands.drag([4, 15], [16, 10]);
    assertNear(spawnsOf(folder)[1].position, [16, 0, -10], 0.2);
    const [x, y] = await hands.pixel([16, 10]);
    await hands.dragPixels([x - 44, y], [x, y + 70]);
    assert.equal(spawnsOf(folder)[1].yaw, 180);
    await hands.click([2, 2]);
    await page.keyboard.press("Delete");
    await hands.idle();
    assert.deepEqual(spawnsOf(folder).map(({ yaw }) => yaw), [180]);
    assert.doesNotMatch(await page.innerText("#findings"), /\[spawn/);
  }));

test("the sun is set, the cut is only a view, and a new export shows", () =>
  editor(hall(join(scratch, "workshop", "test", "sun")), async (hands) => {
    const { page, folder } = hands;
    await hands.field("Comes from").fill("180");
    await hands.idle();
    await hands.field("Height").fill("30");
    await hands.idle();
    await hands.type("Brightness", "500");
    const saved = hands.text("map.toml");
    assert.match(saved, /sun_direction = \[0\.0, -0\.5, -0\.866\]\nsun_illuminance = 500\.0/);
    const tip = async () => (await point(page, ...(await hands.pixel([4, 15])))).tip;
    assert.match(await tip(), /\nroof\n/);
    await page.getByLabel("Cut height").fill("1");
    assert.doesNotMatch(await tip(), /roof/);
    assert.equal(hands.text("map.toml"), saved);
    writeFileSync(join(folder, "level.gltf"), hands.text("level.gltf").replace('"tile"', '"trapdoor"'));
    await hands.sees("findings", /trapdoor/);
    assert.match(await page.innerText("#facts"), /cut at Z 1 m/);
    const [download] = await Promise.all([page.waitForEvent("download"), hands.press("Pack zip")]);
    await download.saveAs(join(scratch, "sun.zip"));
    assert.match(run("check", join(scratch, "sun.zip")), /test:sun/);
  }));

test("a League map is shown and searched, and nothing offers to change it", () =>
  editor(join(SAMPLES, "league"), async (hands) => {
    await hands.page.fill("#search", "weir");
    await hands.page.keyboard.press("Enter");
    await hands.sees("tip", /^Weir/);
    assert.deepEqual([await hands.page.isVisible("#bar"), await hands.page.innerText("#verdict")], [false, "No findings"]);
  }));
