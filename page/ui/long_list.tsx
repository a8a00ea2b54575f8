import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { useSize } from "./hooks";

// Firefox lays out nothing taller than 17 million pixels.
const tallestPx = 8e6;
const spareRows = 2;

interface LongListProps<Item> {
  items: Item[];
  rowPx: number;
  keyOf: (item: Item) => string;
  /** It is scrolled to, when it is another. */
  chosen?: string;
  /** It goes back to its top when this is another. */
  order: string;
  label: string;
  row: (item: Item) => ComponentChildren;
}

/** Draws only the rows that are in view, so that it is as quick with 100,000 as with ten. */
export function LongList<Item>({ items, rowPx, keyOf, chosen, order, label, row }: LongListProps<Item>) {
  const box = useRef<HTMLDivElement>(null);
  const { height } = useSize(box);
  const [scrolledPx, setScrolledPx] = useState(0);
  const wholePx = items.length * rowPx;
  const laidPx = Math.min(wholePx, tallestPx);
  const stretch = laidPx > height ? (wholePx - height) / (laidPx - height) : 1;
  const topPx = Math.max(0, Math.min(scrolledPx, laidPx - height)) * stretch;

  useLayoutEffect(() => box.current?.scrollTo(0, 0), [order]);
  useLayoutEffect(() => {
    const atPx = chosen && height > 0 ? items.findIndex((item) => keyOf(item) === chosen) * rowPx : -1;
    const isOutOfView = atPx + rowPx <= topPx || atPx >= topPx + height;
    if (atPx >= 0 && isOutOfView) box.current?.scrollTo(0, (atPx - height / 3) / stretch);
  }, [chosen, height > 0, order]);

  const first = Math.max(0, Math.floor(topPx / rowPx) - spareRows);
  const rows = items.slice(first, Math.ceil((topPx + height) / rowPx) + spareRows);
  return (
    <div ref={box} class="long-list" onScroll={(event) => setScrolledPx(event.currentTarget.scrollTop)}>
      <ul aria-label={label} style={{ height: `${laidPx}px` }}>
        {rows.map((item, i) => (
          <li
            key={keyOf(item)}
            aria-posinset={first + i + 1}
            aria-setsize={items.length}
            style={{ top: `${(first + i) * rowPx - topPx + topPx / stretch}px`, height: `${rowPx}px` }}
          >
            {row(item)}
          </li>
        ))}
      </ul>
    </div>
  );
}
