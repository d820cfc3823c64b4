// The service worker. It holds one whole version of the workbench, and controls no other page.
//
// The page is asked of the network first, so a reload gets the newest site. Every other address names the
// contents of its file, so a stored copy is never out of date.

import { openStore } from "../store.js";

/**
 * The site's build puts this before the script. `needed` is fetched at once; `optional` is kept if the page fetches it.
 * @type {{version: string, needed: string[], optional: string[]}}
 */
const offline = Reflect.get(self, "offline");

const PAGE = absolute("workbench.html");
const PATIENCE = 3000; // with a slow network, before the stored page is shown

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const needed = offline.needed.map(absolute);
const kept = [PAGE, ...needed, ...offline.optional.map(absolute)];

service.addEventListener("install", (event) => event.waitUntil(storeThisVersion()));
service.addEventListener("activate", (event) => event.waitUntil(replaceTheLastVersion()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split("#")[0];
  const isPage = [PAGE, PAGE.replace(/\.html$/, "")].includes(address.split("?")[0]);
  if (request.method !== "GET") return;
  if (isPage) event.respondWith(newestPage(request));
  else if (needed.includes(address)) event.respondWith(stored(address).then((copy) => copy ?? fetch(request)));
});

/** @param {string} address */
function absolute(address) {
  return new URL(address, self.location.href).href;
}

/** @param {string} address */
async function stored(address) {
  return (await openStore(PAGE)).match(address);
}

/** The page goes in last, so that the stored one never lacks a file. */
async function storeThisVersion() {
  const store = await openStore(PAGE);
  const add = (/** @type {string} */ address) => store.add(new Request(address, { cache: "no-cache" }));
  await Promise.all(needed.map(async (address) => (await store.match(address)) ?? add(address)));
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(offline.version)) throw new Error("the site is being published; the next visit will store it");
  await store.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  await service.skipWaiting();
}

/** What the page stores for itself has the version in its address. */
async function replaceTheLastVersion() {
  const store = await openStore(PAGE);
  const outdated = (await store.keys()).filter(({ url }) => !kept.includes(url) && !url.includes(offline.version));
  await Promise.all(outdated.map((request) => store.delete(request)));
  await service.clients.claim();
  (await service.clients.matchAll()).forEach((client) => client.postMessage({ version: offline.version }));
}

/** @param {Request} request */
async function newestPage(request) {
  const copy = await stored(PAGE);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (!copy) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(() => resolve(copy), PATIENCE));
  return Promise.race([fresh.then((page) => (page.status >= 500 ? copy : page)).catch(() => copy), late]);
}
