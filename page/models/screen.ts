// The one WebGL context, which each 3D view borrows. A browser allows only a few.
import { PMREMGenerator, type Texture, WebGLRenderer } from "three";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

export const noWebGl =
  "This browser gives the page no WebGL, so nothing can be shown in 3D. Turn on its hardware acceleration.";

let renderer: WebGLRenderer | null | undefined;
let room: Texture | undefined;

/** Null if the browser has none to give. */
export function sharedRenderer(): WebGLRenderer | null {
  if (renderer !== undefined) return renderer;
  try {
    return (renderer = new WebGLRenderer({ antialias: true }));
  } catch {
    return (renderer = null);
  }
}

/** Metal has nothing to show without surroundings. */
export function roomLight(own: WebGLRenderer): Texture {
  return (room ??= new PMREMGenerator(own).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, { size: 64 }).texture);
}

/** Draws into an element only when it is asked to, and at most once a frame. */
export class Screen {
  width = 0;
  height = 0;
  private request = 0;
  private lastMs = 0;
  private observer: ResizeObserver;

  /** `draw` is given the seconds since it last drew, and returns whether it is to draw again. */
  constructor(
    readonly renderer: WebGLRenderer,
    private element: HTMLElement,
    private draw: (elapsedS: number) => boolean,
  ) {
    element.prepend(renderer.domElement);
    this.observer = new ResizeObserver(() => this.redraw());
    this.observer.observe(element);
  }

  redraw(): void {
    this.request ||= requestAnimationFrame((nowMs) => {
      this.request = 0;
      const { clientWidth: width, clientHeight: height } = this.element;
      if (width === 0 || height === 0) return;
      if (width !== this.width || height !== this.height)
        this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
      Object.assign(this, { width, height });
      const goesOn = this.draw(this.lastMs > 0 ? Math.min(0.5, (nowMs - this.lastMs) / 1000) : 0);
      this.lastMs = goesOn ? nowMs : 0;
      if (goesOn) this.redraw();
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    // So that nothing asks for another.
    this.request = -1;
    this.observer.disconnect();
  }
}
