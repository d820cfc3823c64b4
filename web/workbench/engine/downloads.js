// Fetches the packs that the workers are made of, each once.

import { packs } from "./built.js";
import { EngineError } from "./errors.js";
import { openStore } from "./store.js";

const LONGEST_SILENCE = 30_000;
const TRY_AGAIN = "Check your connection and try again.";

/** @typedef {{blob: Promise<Blob>, received: number, listeners: Set<() => void>}} Transfer */

/** @type {Map<string, Transfer>} */
const transfers = new Map();

/** @param {string[]} names */
export function sizeOf(names) {
  return names.reduce((sum, name) => sum + packs[name].bytes, 0);
}

/** @param {string} name */
export async function isStored(name) {
  return Boolean(await inStore((store) => store.match(packs[name].url)));
}

/**
 * @param {string[]} names
 * @param {(fraction: number) => void} onProgress
 * @returns {Promise<Blob[]>}
 */
export async function download(names, onProgress) {
  const wanted = names.map(transferOf);
  const report = () => onProgress(wanted.reduce((sum, { received }) => sum + received, 0) / sizeOf(names));
  wanted.forEach(({ listeners }) => listeners.add(report));
  try {
    return await Promise.all(wanted.map(({ blob }) => blob));
  } finally {
    wanted.forEach(({ listeners }) => listeners.delete(report));
  }
}

/**
 * Drops packs that proved to be damaged, so that a retry fetches them afresh.
 * @param {string[]} names
 */
export async function forget(names) {
  names.forEach((name) => transfers.delete(name));
  await inStore((store) => Promise.all(names.map((name) => store.delete(packs[name].url))));
}

/** @param {string} name */
function transferOf(name) {
  const begun = transfers.get(name);
  if (begun) return begun;
  /** @type {Transfer} */
  const transfer = {
    received: 0,
    listeners: new Set(),
    blob: storedOrFetched(packs[name], (bytes) => {
      transfer.received = bytes;
      transfer.listeners.forEach((listener) => listener());
    }),
  };
  transfers.set(name, transfer);
  transfer.blob.catch(() => transfers.delete(name));
  return transfer;
}

/**
 * @param {{url: string, bytes: number}} pack
 * @param {(bytes: number) => void} onReceived
 */
async function storedOrFetched({ url, bytes }, onReceived) {
  // A copy in memory outlasts the stored one, which a newer site removes.
  const stored = await inStore(async (store) => (await store.match(url))?.arrayBuffer());
  if (stored?.byteLength === bytes) {
    onReceived(bytes);
    return new Blob([stored]);
  }
  if (stored) await inStore((store) => store.delete(url)); // or the service worker would answer with it
  const blob = await fetched(url, onReceived);
  if (blob.size !== bytes) throw new EngineError("download", "The download arrived damaged.", { hint: TRY_AGAIN });
  await inStore((store) => store.put(url, new Response(blob)));
  return blob;
}

/**
 * @param {string} url
 * @param {(bytes: number) => void} [onReceived]
 */
export async function fetched(url, onReceived = () => {}) {
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), LONGEST_SILENCE);
  try {
    const response = await fetch(url, { signal: patience.signal, cache: "no-cache" });
    if (!response.ok || !response.body) throw refusal(response.status);
    const reader = response.body.getReader();
    const pieces = [];
    let received = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => patience.abort(), LONGEST_SILENCE);
      pieces.push(piece.value);
      received += piece.value.length;
      onReceived(received);
    }
    return new Blob(pieces);
  } catch (error) {
    throw error instanceof EngineError ? error : new EngineError("download", "The download failed.", { hint: TRY_AGAIN });
  } finally {
    clearTimeout(timer);
  }
}

/** @param {number} status */
function refusal(status) {
  const hint = status === 404 ? "The site may have been updated. Reload the page." : TRY_AGAIN;
  return new EngineError("download", `The download failed: the server answered ${status}.`, { hint });
}

/**
 * The store may be full or off, and a page on plain HTTP has none. All works without it, while online.
 * @template T
 * @param {(store: Cache) => Promise<T>} use
 */
export async function inStore(use) {
  try {
    return await use(await openStore(location.href));
  } catch {
    return undefined;
  }
}
