// The report's search, filter and map. The page is complete without it.
"use strict";

/** @param {Element} element @param {HTMLSelectElement} menu @returns {boolean} */
function passesMenu(element, menu) {
  const own = element.getAttribute(`data-${menu.id}`);
  if (own === null || menu.value === "" || own === menu.value) return true;
  return menu.id === "folder" && own.startsWith(`${menu.value}/`);
}

/** @param {HTMLInputElement} search @param {HTMLSelectElement[]} menus @returns {void} */
function enableFilter(search, menus) {
  const items = Array.from(document.querySelectorAll(".item"), (element) => ({
    element,
    text: (element.textContent || "").toLowerCase(),
  }));
  const apply = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const { element, text } of items) {
      const passes = menus.every((menu) => passesMenu(element, menu)) && words.every((word) => text.includes(word));
      element.toggleAttribute("hidden", !passes);
    }
  };
  search.addEventListener("input", apply);
  for (const menu of menus) {
    menu.addEventListener("input", apply);
    document.querySelectorAll(`button[data-menu="${menu.id}"]`).forEach((button) => {
      button.addEventListener("click", () => {
        const value = button.getAttribute("value") || "";
        menu.value = menu.value === value ? "" : value;
        apply();
      });
    });
  }
  // A link such as report.html?mill_lane opens with that search.
  search.value = decodeURIComponent(location.search.slice(1));
  apply();
}

/** @param {SVGSVGElement} map @returns {void} */
function enableMap(map) {
  const view = map.viewBox.baseVal;
  /** @param {MouseEvent} event @returns {DOMPoint} */
  const placeOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform((map.getScreenCTM() || new DOMMatrix()).inverse());
  let held = new DOMPoint();
  map.addEventListener("pointerdown", (event) => {
    held = placeOf(event);
  });
  map.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1) return;
    const place = placeOf(event);
    view.x += held.x - place.x;
    view.y += held.y - place.y;
  });
  map.addEventListener("wheel", (event) => {
    event.preventDefault();
    const place = placeOf(event);
    const scale = event.deltaY > 0 ? 1.25 : 0.8;
    view.x = place.x + (view.x - place.x) * scale;
    view.y = place.y + (view.y - place.y) * scale;
    view.width *= scale;
    view.height *= scale;
  });
  document.querySelectorAll("button[data-x]").forEach((button) => {
    button.addEventListener("click", () => {
      const [x, y] = ["data-x", "data-y"].map((name) => Number(button.getAttribute(name)));
      map.setAttribute("viewBox", `${x - 75} ${y - 75} 150 150`);
      map.scrollIntoView({ block: "center" });
    });
  });
}

const searchBox = document.getElementById("search");
const worldMap = document.querySelector("svg#map");
if (searchBox instanceof HTMLInputElement) enableFilter(searchBox, Array.from(document.querySelectorAll("select")));
if (worldMap instanceof SVGSVGElement) enableMap(worldMap);
