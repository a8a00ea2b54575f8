// Uses a report as a person would, and writes what it saw into the page.
"use strict";

/** @returns {number[]} How many findings show at first, and after each step. */
function useFilters() {
  const count = () => Array.from(document.querySelectorAll("article")).filter((item) => item.offsetHeight > 0).length;
  /** @param {string} value @returns {() => void} */
  const click = (value) => () =>
    document.querySelectorAll(`button[value="${value}"]`).forEach((item) => item.dispatchEvent(new MouseEvent("click")));
  /** @param {string} id @param {string} value @returns {() => void} */
  const enter = (id, value) => () => {
    const field = document.getElementById(id);
    if (!(field instanceof HTMLSelectElement || field instanceof HTMLInputElement)) return;
    field.value = value;
    field.dispatchEvent(new Event("input"));
  };
  const steps = [
    click("mesh-uv"),
    enter("folder", "m/a"),
    enter("severity", "error"),
    enter("severity", ""),
    click("mesh-uv"),
    enter("search", "2.obj"),
  ];
  return [count(), ...steps.map((step) => (step(), count()))];
}

/** @param {SVGSVGElement} map @returns {object} */
function useMap(map) {
  const box = map.getBoundingClientRect();
  const at = { clientX: Math.round(box.x + box.width / 3), clientY: Math.round(box.y + box.height / 3) };
  const toScreen = () => map.getScreenCTM() || new DOMMatrix();
  const ground = new DOMPoint(at.clientX, at.clientY).matrixTransform(toScreen().inverse());
  const moved = () => ground.matrixTransform(toScreen()).x - at.clientX;
  const width = map.viewBox.baseVal.width;
  map.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: -1 }));
  const zoomDrift = moved();
  map.dispatchEvent(new PointerEvent("pointerdown", at));
  map.dispatchEvent(new PointerEvent("pointermove", { ...at, clientX: at.clientX + 50, buttons: 1 }));
  return { zoom: map.viewBox.baseVal.width / width, zoomDrift, panPixels: moved() };
}

const usedMap = document.querySelector("svg#map");
document.body.appendChild(document.createElement("output")).textContent = JSON.stringify({
  shown: useFilters(),
  ...(usedMap instanceof SVGSVGElement ? useMap(usedMap) : {}),
});
