// Opens the static site's engine in Chromium, from a host that does as little as a static host may.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { chromium } from "playwright-core";

const PREFIX = "/some/path/";

/** Gives a blank page in which `transport` is the site's transport.js. Files in `missing` are not served. */
export async function openEngine(folder) {
  const missing = new Set();
  const host = createServer(async ({ url }, response) => {
    if (url === PREFIX) return response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    const name = url.slice(PREFIX.length);
    const isServed = url.startsWith(PREFIX) && /^\w+\.\w+$/.test(name) && !missing.has(name);
    const bytes = isServed && (await readFile(`${folder}/${name}`).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "application/octet-stream");
    response.end(bytes);
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  const browser = await chromium.launch({
    executablePath: "/usr/bin/chromium",
    args: ["--disable-gpu", "--disable-quic"],
  });
  const page = await browser.newPage();
  const reload = async () => {
    await page.goto(`http://127.0.0.1:${host.address().port}${PREFIX}`);
    await page.evaluate(async () => void (globalThis.transport = await import("./transport.js")));
  };
  await reload().catch(async (error) => {
    await browser.close();
    throw error;
  });
  return {
    page,
    missing,
    reload,
    /** Also gives the seconds that the page waited. */
    send: (route, body) =>
      page.evaluate(
        async ([route, text]) => {
          const start = performance.now();
          const answer = await globalThis.transport.send(route, text);
          return { ...answer, seconds: (performance.now() - start) / 1000 };
        },
        [route, JSON.stringify(body)],
      ),
    close: () => browser.close(),
  };
}
