import assert from "node:assert/strict";

import type { Colour } from "./browser";
import { type Setting, visiting } from "./setting";

const isGrass: Colour = (red, green, blue) => green > red + 8 && green > blue + 20;
const isAsphalt: Colour = (red, green, blue) => Math.max(red, green, blue) < 110 && Math.abs(red - blue) < 15;
const isErrorPin: Colour = (red, green, blue) =>
  Math.abs(red - 209) < 4 && Math.abs(green - 36) < 4 && Math.abs(blue - 47) < 4;
const isBus: Colour = (red, green, blue) => red > 100 && blue < 40 && red > green + 15;

export function testWorld(setting: Setting): void {
  visiting(
    setting,
    "The world is drawn from its cells, and a pin leads to its finding",
    "#tab=world",
    async (visit) => {
      assert.ok((await visit.count(".sight", isGrass)) > 80_000);
      const { x, y } = await visit.boxOf(".sight");
      const red = await visit.pixelsOf(".sight", isErrorPin);
      // The dashes of the refused road are too thin to have all these neighbours.
      const pin = red.find(
        ([east, south]) => red.filter((other) => Math.hypot(other[0] - east, other[1] - south) < 4).length > 42,
      );
      assert.ok(pin);
      await visit.page.mouse.click(x + pin[0], y + pin[1]);
      await visit.settle();
      assert.equal(await visit.text(".chosen h2"), "Lost Way");
    },
  );

  visiting(setting, "The bus can be ridden, on its road", "#tab=world", async (visit) => {
    await visit.click(".links a", "bus");
    await visit.page.waitForFunction(() => Number(document.querySelector<HTMLInputElement>("[type=range]")?.value) > 3);
    await visit.click(".ride button", "Stop");
    await visit.page.evaluate(() => (location.hash = "tab=world&ride=route/bus&along=200"));
    await visit.awaitText(".ride output", "200 m of 711 m");
    await visit.settle();
    assert.ok((await visit.count(".sight", isBus)) > 5000);
    await visit.click(".tick", "driver");
    assert.ok((await visit.count(".sight", isBus)) < 200);
    assert.ok((await visit.count(".sight", isAsphalt)) > 60_000);
  });
}
