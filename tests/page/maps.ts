import assert from "node:assert/strict";

import { type Setting, visiting } from "./setting";

export function testMaps(setting: Setting): void {
  visiting(
    setting,
    "A refused road, and the pin of a hidden finding, lead to the finding",
    "#tab=map",
    async (visit) => {
      await visit.clickMap(600, 960);
      assert.equal(await visit.text(".chosen h2"), "Lost Way");
      const words = await visit.text(".finding");
      const [eastM, southM] = (/([\d,.]+) m east, ([\d,.]+) m south$/.exec(words) ?? [])
        .slice(1)
        .map((text) => Number(text.replace(",", "")));
      await visit.choose("severity", "note");
      await visit.click(".tools button", "Whole map");
      assert.equal(await visit.text(".chosen"), "");
      await visit.clickMap(eastM, southM);
      assert.equal(await visit.text(".finding"), words);
    },
  );

  visiting(setting, "The map zooms about the pointer, pans, and never gets lost", "#tab=map", async (visit) => {
    const { mouse } = visit.page;
    const whole = await visit.mapView();
    const { x, y, width, height } = await visit.boxOf(".map");
    await mouse.move(x + width / 2 + 100, y + height / 2);
    for (let turn = 0; turn < 5; turn++) await mouse.wheel({ deltaY: 120 });
    await visit.settle();
    assert.deepEqual(await visit.mapView(), whole);
    await mouse.wheel({ deltaY: -120 });
    await visit.settle();
    const zoomed = await visit.mapView();
    const eastOfPointer = ([eastM, , spanM]: number[]) => eastM + (100 * spanM) / Math.min(width, height);
    assert.ok(zoomed[2] < whole[2] && Math.abs(eastOfPointer(zoomed) - eastOfPointer(whole)) < 2);
    await mouse.down();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.up();
    await visit.page.waitForFunction(
      (old) => Number(/map=([\d.]+)/.exec(location.hash)?.[1]) > old + 50,
      {},
      zoomed[0],
    );
    const panned = await visit.mapView();
    assert.ok(Math.abs(panned[0] - eastOfPointer(zoomed)) < 2);
    await visit.page.reload();
    await visit.settle();
    assert.deepEqual(await visit.mapView(), panned);
    await visit.click(".tools button", "Whole map");
    assert.deepEqual(await visit.mapView(), whole);
  });

  visiting(setting, "A cell that is over its budget is red", "#tab=map", async (visit) => {
    await visit.choose("layer", "triangles");
    assert.match(await visit.text(".stage .legend"), /from [\d,]+ triangles.*Over budget: 1 cell/);
    assert.ok((await visit.count(".map", (red, green, blue) => red > 180 && green < 140 && blue < 140)) > 15_000);
  });
}

export function testPhone(setting: Setting): void {
  visiting(setting, "Every screen fits a phone, and the page scrolls past the map", "", async (visit) => {
    const { page } = visit;
    await page.setViewport({ width: 360, height: 640 });
    const fits = async () =>
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, page.url());
    await fits();
    for (const words of ["comes through", "flipped"]) {
      await visit.click(".findings .card", words);
      await fits();
      await visit.click(".heading a", "Close");
    }
    for (const tab of ["assets", "World", "Map"]) {
      await visit.click("nav a", tab);
      await fits();
    }
    const view = await visit.mapView();
    await page.hover(".map");
    await page.mouse.wheel({ deltaY: 120 });
    await page.waitForFunction(() => scrollY > 50);
    assert.deepEqual(await visit.mapView(), view);
  });
}
