// A folder on a web server of this machine.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";

/** Whatever the folder lacks is a blank page. @param {string} folder @param {(address: string) => Promise<void>} use */
export async function served(folder, use) {
  const server = createServer(async ({ url = "" }, response) => {
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(await readFile(join(folder, basename(url) || "index.html")).catch(() => "<p>Blank</p>"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await use(`http://127.0.0.1:${port}/`).finally(() => server.close());
}
