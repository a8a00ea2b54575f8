// Small things that every view is made of.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Address, choice, go, linkTo } from "../data/address";
import { type Finding, kindOf, weightOf, weights } from "../data/catalogue";
import type { Key } from "../data/fields";
import { bitmapOf } from "../data/pictures";
import { hasAttachment } from "../data/source";
import { kindTitle, nameOf, plain, titleOf, weightCount } from "../data/words";
import { useLoaded, usePage } from "./hooks";

interface LinkProps {
  to: Partial<Address>;
  class?: string;
  title?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function Link({ to, isCurrent, children, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    // It is then to open in another tab.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return (
    <a href={linkTo(to)} onClick={follow} aria-current={isCurrent ? "true" : undefined} {...rest}>
      {children}
    </a>
  );
}

export function AssetLink({ id }: { id: string }) {
  const asset = usePage().all.assets.get(id);
  return (
    <Link to={choice({ asset: id })} title={nameOf(id)}>
      <small>{kindTitle(kindOf(id))}</small> {titleOf(asset, id)}
    </Link>
  );
}

/** A text of the program's. What stands between backticks is to be typed. */
export function Prose({ text }: { text: string }) {
  const pieces = plain(text).split("`");
  if (pieces.length % 2 === 0) return <>{plain(text)}</>;
  return <>{pieces.map((piece, i) => (i % 2 === 1 ? <code>{piece}</code> : piece))}</>;
}

export function Trouble({ text }: { text: string | undefined }) {
  return text ? (
    <p class="trouble" role="alert">
      <Prose text={text} />
    </p>
  ) : null;
}

export function Picture({ of, label }: { of: Key | undefined; label: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bitmap = useLoaded(async (signal) => (hasAttachment(of) ? bitmapOf(of, signal) : undefined), [of]);
  useLayoutEffect(() => {
    if (!bitmap.value || !canvas.current) return;
    Object.assign(canvas.current, { width: bitmap.value.width, height: bitmap.value.height });
    canvas.current.getContext("2d", { willReadFrequently: true })?.drawImage(bitmap.value, 0, 0);
  }, [bitmap.value]);
  if (!bitmap.value) return <span class="picture empty" title={bitmap.failure} aria-busy={bitmap.isLoading} />;
  return <canvas ref={canvas} class="picture" role="img" aria-label={label} aria-busy={bitmap.isLoading} />;
}

/** Such as "2 errors" and "1 note". */
export function Counts({ findings }: { findings: Finding[] }) {
  const counts = weights.map(() => 0);
  for (const finding of findings) counts[weights.indexOf(weightOf(finding))]++;
  return (
    <span class="counts">
      {weights.map((weight, i) => counts[i] > 0 && <b class={`badge ${weight}`}>{weightCount(weight, counts[i])}</b>)}
    </span>
  );
}

interface MenuProps {
  label: string;
  value: string;
  /** Each is a value and its words. */
  options: [string, string][];
  choose: (value: string) => void;
}

export function Menu({ label, value, options, choose }: MenuProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => choose(event.currentTarget.value)}>
      {options.map(([own, words]) => (
        <option key={own} value={own}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Tick({
  isOn,
  set,
  children,
}: {
  isOn: boolean;
  set: (isOn: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="tick">
      <input type="checkbox" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} /> {children}
    </label>
  );
}
