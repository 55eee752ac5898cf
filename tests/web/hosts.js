// What the page comes from, and the browser that it goes to.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";

export const PROGRAM = `${process.env.NIMBER_BUILD}/nimber`;

export const launchChromium = () =>
  chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-gpu", "--disable-quic"] });

export async function startServer(...flags) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...flags]);
  const url = String((await once(server.stdout, "data"))[0]).trim();
  return { url, stop: () => server.kill() && once(server, "exit") };
}

/** As plain a host as there is: no headers of its own, and the site in a folder. It hides the files in `missing`. */
export async function startStaticHost(folder) {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
  };
  const missing = new Set();
  const host = createServer(async (request, response) => {
    const name = /^\/class\/([^?]*)/.exec(request.url)?.[1];
    const path = join(folder, name || "index.html");
    const isServed = name !== undefined && request.method === "GET" && !missing.has(name);
    const file = isServed ? await readFile(path).catch(() => null) : null;
    response
      .writeHead(file ? 200 : 404, { "Content-Type": types[extname(path)] ?? "application/octet-stream" })
      .end(file);
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${host.address().port}/class/`, missing, stop: () => host.close() };
}
