// The marks of findings, on the map and in the world.
import { type Finding, type Weight, weightOf, weights } from "../data/catalogue";
import type { Point } from "../data/fields";
import type { Filtered } from "../data/filter";
import { memoised } from "../data/signal";

export const reachPx = 9;
const colours: Record<Weight, string> = { error: "#d1242f", warning: "#e08a00", note: "#0969da", accepted: "#59636e" };

/** In the pixels of a view. */
export interface Pin {
  finding: Finding;
  at: Point;
}

const listedFindings = memoised((shown: Filtered) => new Set(shown.findings));

/** Those that the filter hides are faint, and can still be chosen. */
export function drawPins(pen: CanvasRenderingContext2D, pins: Pin[], shown: Filtered, chosen: string): void {
  const isListed = (pin: Pin) => listedFindings(shown).has(pin.finding);
  const rank = (pin: Pin) => {
    if (pin.finding.key === chosen) return 2 * weights.length;
    return (isListed(pin) ? weights.length : 0) - weights.indexOf(weightOf(pin.finding));
  };
  const usualPx = pins.length > 300 ? 3.5 : 6;
  pen.strokeStyle = "#fff";
  for (const pin of pins.toSorted((a, b) => rank(a) - rank(b))) {
    const isChosen = pin.finding.key === chosen;
    pen.globalAlpha = isChosen || isListed(pin) ? 1 : 0.3;
    pen.fillStyle = colours[weightOf(pin.finding)];
    pen.lineWidth = isChosen ? 3 : usualPx / 4;
    pen.beginPath();
    pen.arc(...pin.at, isChosen ? reachPx : usualPx, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

export function pinAt(pins: Pin[], [x, y]: Point): Finding | undefined {
  const gapPx = (pin: Pin) => Math.round(Math.hypot(pin.at[0] - x, pin.at[1] - y));
  const severity = (pin: Pin) => weights.indexOf(weightOf(pin.finding));
  const near = pins.filter((pin) => gapPx(pin) <= reachPx);
  return near.sort((a, b) => gapPx(a) - gapPx(b) || severity(a) - severity(b)).at(0)?.finding;
}

/** Clears it, and gives a pen that draws in CSS pixels. */
export function penOf(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  // That keeps it off the graphics card, where thin paths are slow, and very slow if the card is emulated.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}
