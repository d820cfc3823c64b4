// A page opened from disk may not fetch a file, but it may load a script. So each recording is one, which
// leaves its data on its own element. src/flowdeck/publishing/site/program_page.py writes them.

/** @type {Map<string, Promise<any>>} */
const loaded = new Map();

/** @param {string} address */
function fromScript(address) {
  return new Promise((resolve, reject) => {
    /** @type {HTMLScriptElement & {recorded?: unknown}} */
    const script = document.createElement("script");
    script.src = address;
    script.onload = script.onerror = () => {
      script.remove();
      if (script.recorded) resolve(script.recorded);
      else reject(new Error(`${address} could not be loaded`));
    };
    document.head.append(script);
  });
}

/** A failure is not remembered, so that it can be tried again. @param {string} address */
export function recorded(address) {
  const data = loaded.get(address) ?? fromScript(address);
  loaded.set(address, data);
  data.catch(() => loaded.delete(address));
  return data;
}
