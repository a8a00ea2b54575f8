import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { address } from "../data/address";
import { catalogue } from "../data/catalogue";
import { filtered } from "../data/filter";
import type { Signal } from "../data/signal";

export function useSignal<Value>(signal: Signal<Value>): Value {
  const [, redraw] = useState(signal.value);
  useLayoutEffect(() => {
    redraw(signal.value);
    return signal.listen(() => redraw(signal.value));
  }, [signal]);
  return signal.value;
}

/** The catalogue, the address, and what its filter lets through. */
export function usePage() {
  const all = useSignal(catalogue);
  const place = useSignal(address);
  return { all, place, shown: filtered(all, place) };
}

export interface Loaded<Value> {
  /** The last that was loaded, which stays while the next is on its way. */
  value?: Value;
  failure?: string;
  isLoading: boolean;
}

/** Loads again whenever one of `inputs` is another. */
export function useLoaded<Value>(load: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; failure?: string; inputs?: unknown[] }>({});
  useEffect(() => {
    const controller = new AbortController();
    const finish = (result: typeof state) => controller.signal.aborted || setState({ ...result, inputs });
    load(controller.signal).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ failure: error instanceof Error ? error.message : String(error) }),
    );
    return () => controller.abort();
  }, inputs);
  const isLoading = !state.inputs?.every((input, i) => input === inputs[i]);
  return { value: state.value, failure: isLoading ? undefined : state.failure, isLoading };
}

/** In CSS pixels. */
export function useSize(element: RefObject<HTMLElement>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const own = element.current as HTMLElement;
    const observer = new ResizeObserver(() => setSize({ width: own.clientWidth, height: own.clientHeight }));
    observer.observe(own);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Over a picture that can zoom, the wheel still scrolls whatever there is to scroll, unless Ctrl is held. */
export function wheelZooms(event: WheelEvent): boolean {
  if (event.ctrlKey || event.metaKey) return true;
  for (let element = event.target as Element | null; element; element = element.parentElement) {
    const scrolls = element === document.documentElement || getComputedStyle(element).overflowY === "auto";
    if (scrolls && element.scrollHeight > element.clientHeight + 1) return false;
  }
  return true;
}

/** OrbitControls would take every turn of the wheel. */
export function keepWheelForScrolling(event: WheelEvent): void {
  if (!wheelZooms(event)) event.stopPropagation();
}
