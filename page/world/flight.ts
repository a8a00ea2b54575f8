// The world in 3D: its camera, its light, and what is drawn over it.
import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from "three";
import { MapControls } from "three/addons/controls/MapControls.js";

import { adjust, numbersIn, numbersText } from "../data/address";
import type { Asset, Catalogue, Finding } from "../data/catalogue";
import type { Box, Point } from "../data/fields";
import type { Filtered } from "../data/filter";
import { centreOf, clamp, cornersOf, longestSide, type Place } from "../data/geometry";
import type { Edit } from "../data/last_edit";
import { featuresOf, linesOf, wholeArea } from "../map/features";
import { drawPins, penOf, type Pin, pinAt } from "../map/pins";
import { release } from "../models/loading";
import { Screen } from "../models/screen";
import { GroundHeights, Overlay } from "./overlay";
import type { Ride } from "./ride";
import { roughHeightAt, Streamer } from "./streamer";

const leastViewM = 60;
const rideMs = 40 / 3.6;

// They outlast a view, so that the next finding opens at once.
const streamer = new Streamer(() => undefined);
const heights = new GroundHeights(streamer);

export interface Sights {
  all: Catalogue;
  shown: Filtered;
  edit: Edit;
  finding?: Finding;
  asset?: Asset;
  /** The points of that asset, where it has any. */
  points: Place[];
  /** What the camera frames, unless `eye` says where it is. */
  focus: Box;
  eye: string;
  ride?: Ride;
  isDriver: boolean;
  isMoving: boolean;
}

export interface FlightState {
  isLoading: boolean;
  lacksDetail: boolean;
  failure?: string;
  alongM: number;
}

export class Flight {
  alongM = 0;
  private scene = new Scene();
  private camera = new PerspectiveCamera(60);
  private controls: MapControls;
  private screen: Screen;
  private sights?: Sights;
  private pins: Pin[] = [];
  private aim = "";
  /** While the camera is where `focus` put it, it keeps to the ground there, which is known only once that is loaded. */
  private focus?: Box;
  private view = "";

  constructor(
    renderer: WebGLRenderer,
    element: HTMLElement,
    private overlay: HTMLCanvasElement,
    private tell: (state: FlightState) => void,
  ) {
    const sun = new DirectionalLight(0xfff4e0, 2);
    sun.position.set(-0.5, 0.75, 0.4);
    this.scene.background = new Color(0xb9d3ea);
    this.scene.add(new HemisphereLight(0xdfeaff, 0x8a8470, 1.4), sun, streamer.root);
    this.screen = new Screen(renderer, element, (elapsedS) => this.draw(elapsedS));
    streamer.onLoaded = () => this.redraw();
    this.controls = Object.assign(new MapControls(this.camera, element), {
      maxPolarAngle: 1.53,
      minDistance: 3,
      zoomToCursor: true,
    });
    this.controls.addEventListener("change", () => this.screen.redraw());
    this.controls.addEventListener("start", () => (this.focus = undefined));
    this.controls.addEventListener("end", () => this.rest());
  }

  /** The world too, even if the camera has not moved. */
  redraw(): void {
    this.view = "";
    this.screen.redraw();
  }

  show(sights: Sights): void {
    if (sights.all !== this.sights?.all) streamer.retry();
    if (sights.ride !== this.sights?.ride && this.sights?.ride) release(this.sights.ride.vehicle.removeFromParent());
    if (sights.ride) this.scene.add(sights.ride.vehicle);
    this.sights = sights;
    this.controls.enabled = !sights.ride;
    this.controls.maxDistance = 3 * longestSide(wholeArea(sights.all));
    const aim = sights.ride ? "ride" : sights.eye || sights.focus.join();
    if (aim !== this.aim) {
      const given = numbersIn(sights.eye, 6);
      this.focus = given || sights.ride ? undefined : sights.focus;
      if (given) this.look(new Vector3().fromArray(given), new Vector3().fromArray(given, 3));
    }
    this.aim = aim;
    this.redraw();
  }

  findingAt(pixel: Point): Finding | undefined {
    return pinAt(this.pins, pixel);
  }

  private look(from: Vector3, at: Vector3): void {
    if (from.equals(this.camera.position) && at.equals(this.controls.target)) return;
    this.camera.position.copy(from);
    this.controls.target.copy(at);
    this.controls.update();
  }

  private frame(all: Catalogue, box: Box): void {
    const [x, y, z] = heights.placeAt(all, centreOf(box));
    const awayM = Math.max(leastViewM, longestSide(box)) / Math.min(1, this.camera.aspect);
    const from = new Vector3(x, z + 0.7 * awayM, y + 0.85 * awayM);
    // A hill may stand where it would be.
    from.y = Math.max(from.y, heights.placeAt(all, [from.x, from.z])[2] + awayM / 4);
    if (from.distanceTo(this.camera.position) > 1e-3) this.look(from, new Vector3(x, z, y));
  }

  /** The target goes back on to the ground, so that the next turn is about what is in the middle. */
  private rest(): void {
    const { position } = this.camera;
    const { target } = this.controls;
    const groundM = streamer.heightAt([target.x, target.z]) ?? target.y;
    const share = (position.y - groundM) / (position.y - target.y);
    if (share > 0.2 && share < 5) target.lerpVectors(position, target.clone(), share);
    position.y = Math.max(position.y, (streamer.heightAt([position.x, position.z]) ?? -Infinity) + 1.5);
    this.controls.update();
    adjust({ eye: (this.aim = numbersText([...position.toArray(), ...target.toArray()], 1)) });
  }

  private draw(elapsedS: number): boolean {
    const { sights, camera } = this;
    const { renderer, width, height } = this.screen;
    if (!sights) return false;
    heights.startFrame();
    camera.aspect = width / height;
    if (sights.ride && sights.isMoving) this.alongM = (this.alongM + rideMs * elapsedS) % sights.ride.lengthM;
    sights.ride?.moveTo(this.alongM, camera, sights.isDriver);
    if (this.focus) this.frame(sights.all, this.focus);
    const aboveM = sights.ride
      ? 0
      : camera.position.y - roughHeightAt(sights.all, [camera.position.x, camera.position.z]);
    camera.near = clamp(Math.min(aboveM, camera.position.distanceTo(this.controls.target)) / 20, 0.5, 200);
    camera.far = 10 * longestSide(wholeArea(sights.all)) + 1000;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    const view = [...camera.matrixWorld.elements, width, height].join();
    if (view !== this.view) {
      streamer.update(sights.all, camera.position);
      renderer.setViewport(0, 0, width, height);
      renderer.render(this.scene, camera);
    }
    this.view = view;
    this.drawOverlay(new Overlay(penOf(this.overlay, width, height), camera, width, height), sights);
    const isUnsettled = heights.isUnfinished || (this.focus !== undefined && this.hasNewGround(sights.all, this.focus));
    const { isLoading, lacksDetail, failure } = streamer;
    this.tell({ isLoading: isLoading || isUnsettled, lacksDetail, failure, alongM: this.alongM });
    return isUnsettled || (sights.ride !== undefined && sights.isMoving);
  }

  private hasNewGround(all: Catalogue, focus: Box): boolean {
    return Math.abs(heights.placeAt(all, centreOf(focus))[2] - this.controls.target.y) > 0.01;
  }

  private drawOverlay(overlay: Overlay, { all, shown, edit, finding, asset, points, ride }: Sights): void {
    const onGround = (at: Point) => heights.placeAt(all, at);
    for (const line of featuresOf(all).refused.flatMap(linesOf))
      if (!ride) overlay.line(line.map(onGround), "#d1242f", [6, 6]);
    for (const corners of featuresOf(all).orphans.map((own) => cornersOf(own.orphan as Box).map(onGround)))
      overlay.line([...corners, corners[0]], "#7b2fd1", [6, 6]);
    if (asset?.seats) overlay.dots(points, "#00c8ff");
    else if (!ride) overlay.line(points, "#00c8ffb0");
    if (!ride) overlay.edit(edit, onGround);
    // The chosen one first, as there may not be time to find the ground under all.
    const findings = [...(finding?.at ? [finding] : []), ...featuresOf(all).pins.filter((own) => own !== finding)];
    this.pins = findings
      .flatMap((own) => {
        const at = overlay.toPixels(onGround(own.at as Point));
        return at ? [{ finding: own, at }] : [];
      })
      .filter((pin) => overlay.isInView(pin));
    drawPins(overlay.pen, this.pins, shown, finding?.key ?? "");
  }

  dispose(): void {
    this.screen.dispose();
    this.controls.dispose();
    if (this.sights?.ride) release(this.sights.ride.vehicle);
  }
}
