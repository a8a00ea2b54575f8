// What is drawn on a model to show its faults. Each shows faintly through whatever hides it.
import {
  AxesHelper,
  BufferGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Points,
  PointsMaterial,
} from "three";

const faultColour = 0xff1020;
const hiddenOpacity = 0.25;

function geometryOf(numbers: number[]): BufferGeometry {
  return new BufferGeometry().setAttribute("position", new Float32BufferAttribute(numbers, 3));
}

function onTop<Own extends Material>(material: Own, opacity: number): Own {
  return Object.assign(material, { depthTest: false, depthWrite: false, transparent: true, opacity });
}

export function faceMarks(corners: number[]): Object3D {
  const geometry = geometryOf(corners);
  const look = { color: faultColour, side: DoubleSide };
  return new Group().add(
    new Mesh(
      geometry,
      new MeshBasicMaterial({ ...look, polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 }),
    ),
    new Mesh(geometry, onTop(new MeshBasicMaterial(look), hiddenOpacity)),
    // A face may be too small to see, or have no area at all.
    new Points(geometry, onTop(new PointsMaterial({ color: faultColour, size: 4, sizeAttenuation: false }), 0.6)),
  );
}

export function spotMarks(places: number[]): Object3D {
  const geometry = geometryOf(places);
  const dots = () => new PointsMaterial({ color: faultColour, size: 6, sizeAttenuation: false });
  return new Group().add(new Points(geometry, dots()), new Points(geometry, onTop(dots(), hiddenOpacity)));
}

/** At the origin. */
export function pivotMark(lengthM: number): Object3D {
  const axes = new AxesHelper(lengthM);
  onTop(axes.material as Material, 1);
  const dot = (color: number, size: number) =>
    new Points(geometryOf([0, 0, 0]), onTop(new PointsMaterial({ color, size, sizeAttenuation: false }), 1));
  return new Group().add(axes, dot(0x000000, 11), Object.assign(dot(0xffa000, 8), { renderOrder: 1 }));
}
