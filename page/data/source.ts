// Where the page gets what it shows: from `bakewell view`, or from its own file.
import type { Changes, Key, Status } from "./fields";

const betweenPollsMs = 100;
const betweenRetriesMs = 1000;
// A browser opens six connections to a server, and the polls need one.
const mostFetches = 4;

function embedded<Value>(id: string): Value | undefined {
  const text = document.getElementById(id)?.textContent;
  return text ? (JSON.parse(text) as Value) : undefined;
}

const savedAttachments = embedded<Record<Key, string>>("attachments") ?? {};
const isLive = document.getElementById("catalogue") === null;

export function hasAttachment(key: Key | undefined): key is Key {
  return key !== undefined && (isLive || key in savedAttachments);
}

const waiting: (() => void)[] = [];
let fetchCount = 0;

async function fetchInTurn(key: Key, signal?: AbortSignal): Promise<Response> {
  if (fetchCount < mostFetches) fetchCount++;
  else await new Promise<void>((start) => waiting.push(start));
  try {
    signal?.throwIfAborted();
    const response = await fetch(`attachments/${key}`);
    if (!response.ok) throw new Error(`This cannot be shown: ${await response.text()}`);
    return new Response(await response.blob());
  } finally {
    // The latest first, as that is what is on the screen now.
    const next = waiting.pop();
    if (next) next();
    else fetchCount--;
  }
}

/** `signal` gives up only while it waits for its turn. */
export async function attachment(key: Key, signal?: AbortSignal): Promise<Response> {
  if (isLive) return fetchInTurn(key, signal);
  if (!hasAttachment(key))
    throw new Error("This saved page had no room for it. Run `bakewell view` in the project to see everything.");
  const packed = Uint8Array.from(atob(savedAttachments[key]), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")));
}

export async function jsonAttachment<Value>(key: Key): Promise<Value> {
  return (await attachment(key)).json() as Promise<Value>;
}

/** Never ends on a live page. */
export async function followChanges(take: (changes: Changes | undefined, status: Status) => void): Promise<void> {
  if (!isLive) return take(embedded<Changes>("catalogue"), { is_checking: false });
  for (let revision = 0; ;) {
    const news = await fetch(`changes/${revision}`)
      .then((response) => response.json() as Promise<{ status: Status; changes: Changes }>)
      .catch(() => undefined);
    take(news?.changes, news?.status ?? { is_checking: false, is_lost: true });
    revision = news?.changes.revision ?? revision;
    await new Promise((wake) => setTimeout(wake, news ? betweenPollsMs : betweenRetriesMs));
  }
}
