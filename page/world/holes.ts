// Holes in a group's proxy, where finer ground stands in for some of its members.
import { type Material, Vector4 } from "three";

import type { Box } from "../data/fields";

// A group has 4 by 4 members.
const mostHoles = 16;

export class Holes {
  private squares = { value: Array.from({ length: mostHoles }, () => new Vector4()) };
  private count = { value: 0 };

  cutFrom(material: Material): void {
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { holes: this.squares, holeCount: this.count });
      shader.vertexShader = shader.vertexShader.replace(
        "void main() {",
        "varying vec2 onMap; void main() { onMap = (modelMatrix * vec4(position, 1.0)).xz;",
      );
      shader.fragmentShader = shader.fragmentShader.replace(
        "void main() {",
        `varying vec2 onMap;
        uniform vec4 holes[${mostHoles}];
        uniform int holeCount;
        void main() {
          for (int i = 0; i < holeCount; i++)
            if (all(greaterThan(onMap, holes[i].xy)) && all(lessThan(onMap, holes[i].zw))) discard;`,
      );
    };
  }

  set(squares: Box[]): void {
    this.count.value = squares.length;
    squares.forEach((square, i) => this.squares.value[i].fromArray(square));
  }
}
