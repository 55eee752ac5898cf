// The static site's engine in Chromium, without the page.
import { launchChromium, startStaticHost } from "./hosts.js";

/** Gives a page in which `transport` is the site's transport.js. Files in `missing` are not served. */
export async function openEngine(folder) {
  const { url, missing } = await startStaticHost(folder);
  const browser = await launchChromium();
  const page = await browser.newPage();
  const reload = async () => {
    await page.goto(`${url}licences.txt`);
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
