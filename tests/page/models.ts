import assert from "node:assert/strict";

import type { Colour } from "./browser";
import { markup } from "./project";
import { type Setting, visiting } from "./setting";

export const isMark: Colour = (red, green, blue) => red > 200 && green < 60 && blue < 70;
export const isPaint: Colour = (red, green, blue) => green > red + 50 && green > blue + 50;
const isPivot: Colour = (red, green, blue) => red > 240 && Math.abs(green - 160) < 15 && blue < 20;
const isShirt: Colour = (red, _, blue) => blue > red + 50;
// The floor and the background are a little blue.
const isRock: Colour = (red, _, blue) => red > blue && red < 240;

function extent(pixels: [number, number][], axis: 0 | 1): number {
  const places = pixels.map((pixel) => pixel[axis]).sort((a, b) => a - b);
  return places[places.length - 1] - places[0];
}

export function testModels(setting: Setting): void {
  visiting(setting, "A model has its texture, its pivot, and its flipped faces in red", "", async (visit) => {
    await visit.click(".card", "flipped");
    assert.match(await visit.text(".viewer .buttons"), /2 triangles flipped/);
    assert.ok((await visit.count(".sight", isPaint)) > 5000);
    assert.ok((await visit.count(".sight", isMark)) > 10_000);
    assert.ok((await visit.count(".sight", isPivot)) > 30);
    await visit.click(".tick", "flipped");
    // One axis of the pivot is red too.
    assert.ok((await visit.count(".sight", isMark)) < 100);
  });

  visiting(
    setting,
    "A level stands beside level 0, at the size at which it is seen",
    "#asset=mesh/boulder&level=2",
    async (visit) => {
      assert.deepEqual(await visit.texts(".labels span"), ["Level 0: 2,208 triangles", "Level 2: 552 triangles"]);
      const saidPx = Number(/is (\d+) pixels across/.exec(await visit.text(".viewer"))?.[1]);
      const { width } = await visit.boxOf(".sight");
      const rock = (await visit.pixelsOf(".sight", isRock)).filter(([, y]) => y > 40);
      for (const half of [rock.filter(([x]) => x < width / 2), rock.filter(([x]) => x > width / 2)]) {
        const drawnPx = Math.max(extent(half, 0), extent(half, 1));
        assert.ok(Math.abs(drawnPx / saidPx - 1) < 0.15, `${drawnPx} pixels, and not ${saidPx}`);
      }
      await visit.click(".tick", "Close up");
      assert.ok((await visit.count(".sight", isRock)) > 1.5 * rock.length);
    },
  );

  visiting(
    setting,
    "A character's finding has its picture beside it, with the skin that shows",
    "?comes through",
    async (visit) => {
      assert.ok((await visit.count(".card .picture", isShirt)) > 100);
      await visit.click(".card");
      const { y, height, width } = await visit.boxOf(".sight");
      assert.ok(y + height < 800);
      const spots = await visit.pixelsOf(".sight", isMark);
      assert.ok(spots.length > 100 && spots.every(([x]) => x > width / 2));
    },
  );

  visiting(
    setting,
    "A character's outfit goes with its body in a clip, at each level",
    "#asset=character/player&close=yes",
    async (visit) => {
      const shirtHeights = async () => {
        const { width } = await visit.boxOf(".sight");
        const shirt = await visit.pixelsOf(".sight", isShirt);
        return [shirt.filter(([x]) => x < width / 2), shirt.filter(([x]) => x > width / 2)].map((half) =>
          extent(half, 1),
        );
      };
      await visit.click(".viewer a", "Level 2");
      const [restPx] = await shirtHeights();
      await visit.choose("clip", `clip:Bend ${markup}`);
      // Bent over, its arms reach up and down.
      for (let tries = 0; (await shirtHeights()).some((heightPx) => heightPx < 1.8 * restPx); tries++)
        assert.ok(tries < 10);
      await visit.click(".wardrobe .tick", "shirt");
      await visit.page.$eval(".sight", (sight) => sight.scrollIntoView());
      assert.equal(await visit.count(".sight", isShirt), 0);
    },
  );
}
