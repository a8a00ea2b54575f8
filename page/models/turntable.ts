// A model to turn and look at, with any of its levels beside level 0.
import {
  AnimationMixer,
  type Box3,
  Color,
  DirectionalLight,
  GridHelper,
  Group,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  Scene,
  Sphere,
  Spherical,
  Vector3,
  type WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { adjust, numbersIn, numbersText } from "../data/address";
import type { Clip, Figure } from "./figure";
import { materialsOf, meshesUnder, release } from "./loading";
import { roomLight, Screen } from "./screen";

// The screen that levels are chosen for has 1080 lines, and spans 60 degrees from top to bottom.
export const screenLines = 1080;
const focalPx = 935;
const closeUpDeg = 35;

export function distanceAtScreenSize(sizeM: number, screenSize: number): number {
  return (sizeM * focalPx) / (screenSize * screenLines);
}

export function gridStepM(sizeM: number): number {
  return 10 ** Math.floor(Math.log10(sizeM / 2));
}

export interface Showing {
  body: Figure;
  /** They follow its bones. */
  worn: Figure[];
  /** What the camera frames. */
  box: Box3;
  /** Of the body alone. */
  middle: Vector3;
  /** The caller has it show one level of every figure. */
  showLevel: (level: number) => void;
  /** By the level that they are drawn on. */
  marks: [number, Object3D][];
  level: number;
  /** From which a player sees that level. Nothing for a close-up. */
  distanceM?: number;
  isWire: boolean;
  /** A plain colour in place of its materials. */
  tintOf?: (figure: Figure, piece: string) => number | undefined;
  clip?: Clip;
  pose?: Record<string, number[]>;
}

export class Turntable {
  private scene = new Scene();
  private stand = new Group();
  private extras = new Group();
  private camera = new PerspectiveCamera();
  private sun = new DirectionalLight(0xffffff, 1.2);
  private controls: OrbitControls;
  private screen: Screen;
  private showing?: Showing;
  private mixer?: AnimationMixer;
  private frame = new Sphere();
  private orbit?: string;

  constructor(renderer: WebGLRenderer, element: HTMLElement) {
    Object.assign(this.scene, {
      background: new Color(0xcdd4db),
      environment: roomLight(renderer),
      environmentIntensity: 0.4,
    });
    this.scene.add(this.stand, this.extras, this.sun);
    this.screen = new Screen(renderer, element, (elapsedS) => this.draw(elapsedS));
    this.controls = new OrbitControls(this.camera, element);
    this.controls.addEventListener("change", () => this.screen.redraw());
    this.controls.addEventListener("end", () => adjust({ orbit: (this.orbit = this.orbitText()) }));
  }

  /** Its angles, and its distance and target as shares of the model's size, so that it outlasts a change of scale. */
  private orbitText(): string {
    const { target } = this.controls;
    const { radius, phi, theta } = new Spherical().setFromVector3(this.camera.position.clone().sub(target));
    const offset = target.clone().sub(this.frame.center).divideScalar(this.frame.radius);
    return numbersText([theta, phi, radius / this.frame.radius, ...offset.toArray()], 3);
  }

  private takeOrbit(text: string): void {
    const whole = 1.05 / Math.sin(MathUtils.degToRad(closeUpDeg / 2));
    const [theta, phi, distance, ...offset] = numbersIn(text, 6) ?? [0.5, 1.3, whole, 0, 0, 0];
    this.controls.target.fromArray(offset).multiplyScalar(this.frame.radius).add(this.frame.center);
    this.camera.position.setFromSphericalCoords(distance * this.frame.radius, phi, theta).add(this.controls.target);
    this.controls.update();
    this.orbit = text;
  }

  show(showing: Showing, orbit: string): void {
    const frame = showing.box.getBoundingSphere(new Sphere());
    frame.radius ||= 1;
    if (orbit !== this.orbit || !frame.equals(this.frame)) {
      this.frame = frame;
      this.takeOrbit(orbit);
    }
    if (showing === this.showing) return;
    this.showing = showing;
    this.controls.enableZoom = this.controls.enablePan = showing.distanceM === undefined;
    this.stand.clear().add(...[showing.body, ...showing.worn].map((figure) => figure.root));
    this.stand.position.set(0, 0, 0);
    for (const figure of [showing.body, ...showing.worn]) figure.tint((piece) => showing.tintOf?.(figure, piece));
    for (const material of meshesUnder(this.stand).flatMap(materialsOf))
      Object.assign(material, { wireframe: showing.isWire });
    this.setExtras(showing);
    this.mixer?.stopAllAction();
    showing.body.pose(showing.pose);
    this.mixer = showing.clip && new AnimationMixer(showing.body.root);
    if (showing.clip) this.mixer?.clipAction(showing.body.ownCopyOf(showing.clip)).play();
    this.screen.redraw();
  }

  private setExtras({ marks, box, distanceM }: Showing): void {
    const stepM = gridStepM(2 * this.frame.radius);
    const squares = 2 * Math.ceil((1.5 * this.frame.radius) / stepM);
    const grid = new GridHelper(squares * stepM, squares, 0xa5aeb8, 0xa5aeb8);
    const middle = box.getCenter(new Vector3()).divideScalar(stepM).round().multiplyScalar(stepM);
    grid.visible = distanceM === undefined;
    grid.position.set(middle.x, 0, middle.z);
    release(this.extras);
    this.extras.clear().add(grid, ...marks.map(([, mark]) => mark));
  }

  /** It stays in view while its clip walks it away. */
  private play(elapsedS: number, { body, middle }: Showing): void {
    this.mixer?.update(elapsedS);
    const joints = body.joints();
    if (joints.length === 0) return;
    const mean = joints.reduce((sum, joint) => sum.add(joint.getWorldPosition(new Vector3())), new Vector3());
    const stray = mean.divideScalar(joints.length).sub(this.stand.position).sub(middle).setY(0);
    this.stand.position.copy(
      stray
        .clone()
        .clampLength(0, this.frame.radius / 4)
        .sub(stray),
    );
  }

  private cameraFor(width: number, height: number, { distanceM, middle }: Showing): PerspectiveCamera {
    const camera = this.camera.clone();
    camera.aspect = width / height;
    const tangent = Math.tan(MathUtils.degToRad(closeUpDeg / 2)) / Math.min(1, camera.aspect);
    camera.fov = 2 * MathUtils.radToDeg(Math.atan(distanceM === undefined ? tangent : height / 2 / focalPx));
    if (distanceM !== undefined) camera.position.sub(this.controls.target).setLength(distanceM).add(middle);
    const awayM = camera.position.distanceTo(this.frame.center);
    camera.near = Math.max(this.frame.radius / 200, awayM - 4 * this.frame.radius);
    camera.far = awayM + 4 * this.frame.radius;
    camera.updateProjectionMatrix();
    return camera;
  }

  private draw(elapsedS: number): boolean {
    const { showing, screen } = this;
    const { renderer, height } = screen;
    if (!showing) return false;
    if (this.mixer) this.play(elapsedS, showing);
    for (const figure of [showing.body, ...showing.worn]) figure.follow(showing.body);
    const levels = showing.level > 0 ? [0, showing.level] : [0];
    const width = screen.width / levels.length;
    const camera = this.cameraFor(width, height, showing);
    this.sun.position.set(-0.4, 0.6, 0.7).applyQuaternion(camera.quaternion);
    renderer.setScissorTest(true);
    levels.forEach((level, side) => {
      showing.showLevel(level);
      for (const [own, mark] of showing.marks) mark.visible = own === level;
      renderer.setViewport(side * width, 0, width, height);
      renderer.setScissor(side * width, 0, width, height);
      renderer.render(this.scene, camera);
    });
    renderer.setScissorTest(false);
    return this.mixer !== undefined;
  }

  dispose(): void {
    this.screen.dispose();
    this.controls.dispose();
    release(this.scene);
  }
}
