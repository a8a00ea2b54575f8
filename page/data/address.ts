// All that decides what is on the screen is in the address, so a copy of it, a reload and the Back button give the same
// view.
import { Signal } from "./signal";

const filterKeys = ["q", "severity", "rule", "folder", "kind"] as const;
// These say how the chosen thing is shown, and go when another is chosen.
const showingKeys = [
  "level",
  "close",
  "wire",
  "tint",
  "marks",
  "clip",
  "pose",
  "wear",
  "orbit",
  "eye",
  "ride",
  "along",
  "seat",
] as const;
const keys = ["tab", ...filterKeys, "sort", "finding", "asset", "map", "heat", ...showingKeys] as const;

/** An empty text is the usual value. */
export type Address = Record<(typeof keys)[number], string>;

function blank(names: readonly (keyof Address)[]): Partial<Address> {
  return Object.fromEntries(names.map((name) => [name, ""]));
}

function read(): Address {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(keys.map((key) => [key, given.get(key) ?? ""])) as Address;
}

function textOf(place: Address): string {
  return `#${new URLSearchParams(Object.entries(place).filter(([, value]) => value !== "")).toString()}`;
}

/** `report.html?mill_lane` opens with that search. A `%` that escapes nothing stands for itself. */
function takeSearchFromQuery(): void {
  if (location.search.length < 2) return;
  const q = new URLSearchParams(`q=${location.search.slice(1).replace(/[&+]/g, encodeURIComponent)}`).get("q") ?? "";
  history.replaceState(null, "", location.pathname + textOf({ ...read(), q }));
}

takeSearchFromQuery();
export const address = new Signal(read());
addEventListener("popstate", () => address.set(read()));

export function linkTo(change: Partial<Address>): string {
  return textOf({ ...address.value, ...change });
}

/** Back undoes it. */
export function go(change: Partial<Address>): void {
  if (linkTo(change) === linkTo({})) return;
  history.pushState(null, "", linkTo(change));
  address.set(read());
}

/** For a change that is too small for Back, such as a move of the camera. */
export function adjust(change: Partial<Address>): void {
  history.replaceState(null, "", linkTo(change));
  address.set(read());
}

/** The change that chooses a finding or an asset, or with neither, nothing. */
export function choice(chosen: { finding?: string; asset?: string }): Partial<Address> {
  return { ...blank(showingKeys), finding: "", asset: "", ...chosen };
}

/** The map then shows all that passes the new filter. */
export function filtering(change: Partial<Address>): Partial<Address> {
  return { ...choice({}), map: "", ...change };
}

export const noFilter = blank(filterKeys);

export function filterTermsOf(place: Address): string[] {
  return filterKeys.map((key) => place[key]);
}

export function isFiltered(place: Address): boolean {
  return filterTermsOf(place).some((term) => term.trim() !== "");
}

/** Nothing unless it is that many numbers. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.split("_").map(parseFloat);
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

export function numbersText(numbers: number[], decimals: number): string {
  return numbers.map((number) => Number(number.toFixed(decimals))).join("_");
}
