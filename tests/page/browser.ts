// A real browser on the page, used as a person would use it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import puppeteer, { type Browser, type Page } from "puppeteer-core";

export type BrowserName = "chromium" | "firefox-esr";
export type Colour = (red: number, green: number, blue: number) => boolean;

const patienceMs = 45_000;

export function launch(name: BrowserName): Promise<Browser> {
  const executablePath = execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
  const firefox = { browser: "firefox" as const, headless: false, extraPrefsFirefox: { "webgl.force-enabled": true } };
  // Chromium will not start as root with its sandbox.
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const args = [
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
    "--disable-quic",
    "--disable-component-update",
  ];
  return puppeteer.launch({ executablePath, ...(name === "chromium" ? { args: [...args, ...asRoot] } : firefox) });
}

/** The real `bakewell view`. */
export async function startView(program: string, folder: string): Promise<{ address: string; stop: () => void }> {
  const child = spawn(program, ["-C", folder, "view", "--no-open"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = (await once(createInterface(child.stdout), "line")) as [string];
  return { address: line.slice(line.indexOf("http")), stop: () => child.kill() };
}

export class Visit {
  private faults: string[] = [];

  private constructor(readonly page: Page) {}

  static async open(browser: Browser, address: string, width = 1200, height = 800): Promise<Visit> {
    const visit = new Visit(await browser.newPage());
    const own = address.startsWith("file:") ? "file:" : new URL(address).origin;
    visit.page.setDefaultTimeout(patienceMs);
    visit.page.on("pageerror", (error) => visit.faults.push(String(error)));
    visit.page.on("request", (request) => {
      if (![own, "blob:", "data:"].some((start) => request.url().startsWith(start))) visit.faults.push(request.url());
    });
    await visit.page.setViewport({ width, height });
    await visit.page.goto(address);
    await visit.settle();
    return visit;
  }

  /** Until all is loaded and drawn. */
  async settle(): Promise<void> {
    const isIdle = () => document.querySelector("nav") && !document.querySelector('[aria-busy="true"]');
    do {
      await this.page.waitForFunction(isIdle, { polling: 50 });
      for (let frame = 0; frame < 3; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
    } while (!(await this.page.evaluate(isIdle)));
  }

  /** Fails if the page has thrown, asked for anything from elsewhere, or run markup that a name had in it. */
  async close(): Promise<void> {
    const hasRunMarkup = await this.page.evaluate(
      () => "injected" in window || document.querySelector("img, marquee") !== null,
    );
    await this.page.close();
    assert.deepEqual(this.faults, []);
    assert.equal(hasRunMarkup, false);
  }

  async text(selector = "#page"): Promise<string> {
    return (await this.texts(selector)).join("\n");
  }

  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) => all.map((one) => (one as HTMLElement).innerText.replace(/\s+/g, " ")));
  }

  async awaitText(selector: string, words: string): Promise<void> {
    const hasWords = (own: string, wanted: string) =>
      [...document.querySelectorAll(own)].some((one) => one.textContent.includes(wanted));
    // Puppeteer's "mutation" does not hear of a text node that is changed in place, which is how Preact does it.
    await this.page.waitForFunction(hasWords, { polling: 50 }, selector, words);
  }

  /** The first of those that has the words. */
  async click(selector: string, words = ""): Promise<void> {
    await this.awaitText(selector, words);
    for (const element of await this.page.$$(selector)) {
      if (!(await element.evaluate((one) => one.textContent)).includes(words)) continue;
      await element.click();
      return this.settle();
    }
  }

  async search(words: string): Promise<void> {
    await this.page.type("[type=search]", words);
    await this.settle();
  }

  async choose(menu: string, value: string): Promise<void> {
    assert.deepEqual(await this.page.select(`select[aria-label=${menu}]`, value), [value]);
    await this.settle();
  }

  boxOf(selector: string): Promise<{ x: number; y: number; width: number; height: number }> {
    return this.page.$eval(selector, (one) => {
      const { x, y, width, height } = one.getBoundingClientRect();
      return { x, y, width, height };
    });
  }

  /** East, south and span, in metres. */
  async mapView(): Promise<number[]> {
    return (await this.page.$eval(".map", (map) => map.getAttribute("data-view") ?? "")).split("_").map(Number);
  }

  async clickMap(eastM: number, southM: number): Promise<void> {
    const [middleX, middleY, spanM] = await this.mapView();
    const { x, y, width, height } = await this.boxOf(".map");
    const scale = Math.min(width, height) / spanM;
    await this.page.mouse.click(x + width / 2 + (eastM - middleX) * scale, y + height / 2 + (southM - middleY) * scale);
    await this.settle();
  }

  /** Where an element has that colour on the screen. */
  async pixelsOf(selector: string, isIt: Colour): Promise<[number, number][]> {
    const box = await this.boxOf(selector);
    const png = await this.page.screenshot({ encoding: "base64" });
    const { width, samples } = await this.page.evaluate(
      async (text, { x, y, width: across, height }) => {
        const bitmap = await createImageBitmap(
          new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
        );
        const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext(
          "2d",
        ) as OffscreenCanvasRenderingContext2D;
        pen.drawImage(bitmap, 0, 0);
        const image = pen.getImageData(x, y, across, height);
        return {
          width: image.width,
          samples: btoa(Array.from(image.data, (byte) => String.fromCharCode(byte)).join("")),
        };
      },
      png,
      box,
    );
    const bytes = Buffer.from(samples, "base64");
    const found: [number, number][] = [];
    for (let i = 0; i < bytes.length / 4; i++)
      if (isIt(bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2])) found.push([i % width, Math.floor(i / width)]);
    return found;
  }

  async count(selector: string, isIt: Colour): Promise<number> {
    return (await this.pixelsOf(selector, isIt)).length;
  }
}
