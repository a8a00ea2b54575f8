// A vehicle on a route, exactly at the heights that the route was baked with.
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  type PerspectiveCamera,
  Vector3,
} from "three";

import { chainagesOf, clamp, type Place } from "../data/geometry";

// Width, height and length.
const sizesM: Record<string, [number, number, number]> = {
  bus: [2.5, 3, 10],
  car: [1.8, 1.4, 4.4],
  train: [2.8, 3.6, 18],
};
const wheelM = 0.45;

export class Ride {
  readonly vehicle = new Group();
  readonly lengthM: number;
  private chainages: number[];
  private sizeM: [number, number, number];

  constructor(
    private line: Place[],
    kind: string,
  ) {
    this.chainages = chainagesOf(line);
    this.lengthM = this.chainages.at(-1) ?? 0;
    const [width, height, length] = (this.sizeM = sizesM[kind] ?? sizesM.bus);
    const add = (color: number, shape: BufferGeometry) =>
      this.vehicle.add(new Mesh(shape, new MeshStandardMaterial({ color })));
    add(0xffc400, new BoxGeometry(width, height - wheelM, length).translate(0, (height + wheelM) / 2, 0));
    add(0x22303c, new BoxGeometry(width + 0.02, height / 4, length + 0.02).translate(0, 0.7 * height, 0));
    // Its wheels stand at the route's own height.
    for (const x of [0.1 - width / 2, width / 2 - 0.1]) {
      for (const z of [-0.4 * length, 0.4 * length])
        add(0x111111, new CylinderGeometry(wheelM, wheelM, 0.3).rotateZ(Math.PI / 2).translate(x, wheelM, z));
    }
  }

  private placeAt(alongM: number): Vector3 {
    const wanted = clamp(alongM, 0, this.lengthM);
    const next = Math.max(
      1,
      this.chainages.findIndex((chainage) => chainage >= wanted),
    );
    const [from, to] = [this.line[next - 1], this.line[next] ?? this.line[0]].map(([x, y, z]) => new Vector3(x, z, y));
    return from.lerp(to, (wanted - this.chainages[next - 1]) / (this.chainages[next] - this.chainages[next - 1]) || 0);
  }

  /** Moves it there, and has the camera follow it or sit in the driver's seat. */
  moveTo(alongM: number, camera: PerspectiveCamera, isDriver: boolean): void {
    const [, height, length] = this.sizeM;
    const at = this.placeAt(alongM);
    const ahead = this.placeAt(alongM + length / 3)
      .sub(this.placeAt(alongM - length / 3))
      .normalize();
    this.vehicle.position.copy(at);
    this.vehicle.lookAt(at.clone().add(ahead));
    this.vehicle.visible = !isDriver;
    const eyeM = isDriver ? 0.8 * height : height + 1.2;
    // Along the route itself, so that it follows through a tunnel and round a bend.
    const behindM = isDriver ? 0 : length + 8;
    camera.position.copy(this.placeAt(alongM - behindM)).addScaledVector(ahead, Math.min(0, alongM - behindM));
    camera.position.y += eyeM;
    camera.lookAt(at.addScaledVector(ahead, 20).setY(at.y + 1.5));
  }
}
