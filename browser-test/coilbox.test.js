// Editing a Coilbox map by pointing.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { picture, point } from "./browser.js";
import { AT } from "./maps.js";
import { assertNear, editor, run, sample, scratch } from "./setup.js";

test("a stroke of owners is one small edit and one step to undo", () =>
  editor(sample(), async (hands) => {
    const before = hands.text();
    await hands.tool("Owner", "Ember Court");
    await hands.drag(AT.cinderGate, AT.pinewatch);
    const after = hands.text();
    assert.deepEqual(["Cinder Gate", "Pinewatch", "Windrest"].map((name) => hands.entry(name).owner), ["ember", "ember", undefined]);
    assert.equal(after.replaceAll(/,\s+"owner": "ember"/g, ""), before.replaceAll(/,\s+"owner": "ember"/g, ""));
    assert.match((await point(hands.page, ...(await hands.pixel(AT.pinewatch)))).tip, /Held by Ember Court/);
    await hands.sees("players", /Fingerprint changed/);
    await hands.page.keyboard.press("Control+z");
    await hands.sees("players", /Fingerprint unchanged/);
    assert.equal(hands.text(), before);
    await hands.page.reload();
    await hands.press("Redo");
    assert.equal(hands.text(), after);
  }));

test("quick clicks are all saved, and the keys choose the tool and its value", () =>
  editor(sample(), async (hands) => {
    const pixels = [await hands.pixel(AT.greyfell), await hands.pixel(AT.saltings), await hands.pixel(AT.windrest)];
    await hands.page.keyboard.type("d5");
    for (const pixel of pixels) await hands.page.mouse.click(...pixel);
    await hands.idle();
    assert.deepEqual(["Greyfell", "Saltings", "Windrest", "Thornvale"].map((name) => hands.entry(name).difficulty), [5, 5, 5, 2]);
    await hands.tool("Capital");
    await hands.click(AT.barleywick);
    assert.deepEqual(["Barleywick", "Harrowmouth"].map((name) => hands.entry(name).capital), [true, undefined]);
  }));

test("cities, anchors and models are dragged, and a drag across the land only pans", () =>
  editor(sample(), async (hands) => {
    await hands.drag([740, 1090], [800, 900]);
    assertNear(hands.entry("Millbridge").pos, [800, 900], 10);
    await hands.drag([270, 1500], [400, 1450]);
    assertNear(hands.json().models[1].pos, [400, 1450], 10);
    const [x, y] = await hands.pixel(hands.json().models[1].pos);
    await hands.dragPixels([x, y - 44], [x - 60, y]);
    assert.equal(hands.json().models[1].rotation, 90);
    await hands.click(AT.gullIsle);
    await hands.drag(AT.gullIsle, [2000, 1700]);
    assertNear(hands.entry("Gull Isle").anchor, [2000, 1700], 15);
    const before = hands.text();
    await hands.drag(AT.saltings, AT.thornvale);
    assert(hands.text() === before && hands.page.url().includes("view="));
  }));

test("roads, crossings and blocked borders are drawn and removed", () =>
  editor(sample(), async (hands) => {
    const before = hands.json();
    await hands.tool("Road");
    await hands.drag(AT.saltings, AT.windrest);
    await hands.tool("Crossing");
    await hands.click(AT.gullIsle);
    await hands.click(AT.barleywick);
    await hands.tool("Block");
    await hands.drag(AT.saltings, AT.thornvale);
    const last = ["roads", "crossings", "blockedBorders"].map((list) => hands.json()[list].at(-1));
    assert.deepEqual(last, [["saltings", "windrest"], ["gull-isle", "barleywick"], ["saltings", "thornvale"]]);
    await hands.drag(AT.thornvale, AT.saltings);
    await hands.tool("Erase");
    await hands.click(AT.saltings.map((part, axis) => (part + AT.windrest[axis]) / 2));
    await hands.tool("Select");
    await hands.click(AT.gullIsle);
    await hands.press("Remove Crossing: Barleywick");
    assert.deepEqual(hands.json(), before);
  }));

test("the Warpath's ends and kinds are set, and its route follows", () =>
  editor(sample(), async (hands) => {
    const before = await picture(hands.page);
    await hands.tool("Warpath", "Goal");
    await hands.click(AT.pinewatch);
    await hands.press("Shop", "#choices");
    await hands.click(AT.barleywick);
    await hands.press("By chance", "#choices");
    await hands.click(AT.greyfell);
    assert.deepEqual([hands.json().warpath.goal, hands.entry("Barleywick").warpath, hands.entry("Greyfell").warpath], ["pinewatch", { kind: "shop" }, undefined]);
    await hands.tool("Select");
    assert.notEqual(await picture(hands.page), before);
    assert.doesNotMatch((await point(hands.page, ...(await hands.pixel(AT.emberhold)))).tip, /Warpath rank/);
  }));

test("unlisted paint becomes a province or finds its own, and a fix takes one click", () => {
  const folder = sample((map) => {
    map.provinces.splice(2, 1);
    map.provinces[3].color = "#123456";
    map.crossings[0][0] = "windrset";
  });
  return editor(folder, async (hands) => {
    await hands.click(AT.barleywick);
    await hands.type("Name", "Ячмень");
    assert.deepEqual(hands.json().provinces.at(-1), { name: "Ячмень", id: "iachmen", color: "#e0c25a" });
    await hands.click(AT.thornvale);
    await hands.field("It is").selectOption("The paint of Thornvale");
    await hands.press("OK");
    await hands.page.locator("#findings").getByRole("button", { name: /^change .* to "windrest"/ }).click();
    await hands.sees("verdict", /No findings/);
  });
});

test("a removal tells what saved games lose", () =>
  editor(sample(), async (hands) => {
    await hands.click([740, 1090]);
    await hands.page.keyboard.press("Delete");
    await hands.sees("toast", /saved game would lose.*millbridge/);
    await hands.press("Affects saved games");
    assert.match(await hands.page.innerText("#impact"), /changed from \w{16} to \w{16}[^]*millbridge/);
    assert.deepEqual(hands.json().roads, []);
  }));

test("a new city and a new model end up in a zip that Coilbox takes", () =>
  editor(sample(), async (hands) => {
    await hands.tool("City");
    await hands.click([1300, 1350]);
    await hands.type("Name", "Saltgate");
    await hands.press("Pack zip");
    await hands.sees("toast", /Nothing was packed: .*Saltgate.* is cut off/);
    await hands.tool("Road");
    await hands.drag([1300, 1350], [740, 1090]);
    await hands.tool("Model");
    await hands.click([2000, 1700]);
    assert.deepEqual({ ...hands.json().models[2], pos: 0 }, { model: { file: "models/lighthouse.gltf" }, pos: 0, scale: 5 });
    const [download] = await Promise.all([hands.page.waitForEvent("download"), hands.press("Pack zip")]);
    const zip = join(scratch, download.suggestedFilename());
    await download.saveAs(zip);
    assert(zip.endsWith("kestrel-sound.zip"));
    assert.match(run("inspect", zip, "--neighbors"), /Saltgate/);
  }));

test("a double click renames or adds once, and a stray key removes nothing", () =>
  editor(sample(), async (hands) => {
    const { page } = hands;
    await page.mouse.dblclick(...(await hands.pixel(AT.greyfell)));
    await page.keyboard.type("Fell\n");
    await hands.idle();
    assert.equal(hands.entry("Fell").id, "greyfell");
    const before = hands.text();
    await hands.field("Capital").press("Backspace");
    await hands.tool("City");
    await page.mouse.dblclick(...(await hands.pixel([1600, 1000])));
    await page.keyboard.type("Dovr");
    await page.keyboard.press("Backspace");
    assert.equal(await hands.field("Name").inputValue(), "Dov");
    await page.keyboard.press("Escape");
    await hands.tool("Select");
    await page.mouse.move(...(await hands.pixel([270, 1500])));
    await page.mouse.down();
    await page.mouse.move(600, 600);
    await page.keyboard.press("Delete");
    await page.mouse.move(600, 890);
    await page.mouse.up();
    await hands.idle();
    assert.equal(hands.text(), before);
    await hands.tool("Model");
    await page.mouse.dblclick(...(await hands.pixel([2000, 1700])), { delay: 100 });
    await hands.idle();
    assert.equal(hands.json().models.length, 3);
  }));
