// Keeps the page current with no server. A local page cannot fetch, but it can open its own file in a hidden
// frame. There this script runs first, reports the file's stamp, and stops the rest from loading.
{
  const INTERVAL = 500;
  const PROBE = "mapwright-probe";
  const stamp = document.currentScript?.dataset.stamp;
  if (window.name === PROBE) {
    parent.postMessage({ stamp }, "*");
    window.stop();
  } else {
    /** @type {HTMLIFrameElement | undefined} */
    let probe;
    let asked = 0;
    let isAnswered = true;
    addEventListener("message", (event) => {
      if (event.source !== probe?.contentWindow) return;
      isAnswered = true;
      if (event.data.stamp !== stamp) location.reload();
    });
    setInterval(() => {
      if (document.hidden || (!isAnswered && Date.now() < asked + 6 * INTERVAL)) return;
      [asked, isAnswered] = [Date.now(), false];
      probe?.remove();
      const src = new URL(`?${asked}`, location.href).href;
      probe = Object.assign(document.createElement("iframe"), { name: PROBE, hidden: true, src });
      document.documentElement.append(probe);
    }, INTERVAL);
  }
}
