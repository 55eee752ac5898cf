// The page in a real browser. It comes from "nimber serve", or with NIMBER_SITE from that folder of static files.
// With BROWSER=firefox only the main tests run. With SCREENSHOTS=DIR each test leaves a picture there.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { firefox } from "playwright-core";
import { launchChromium, startServer, startStaticHost } from "./hosts.js";

export const SITE = process.env.NIMBER_SITE;
export const HALF = "position n\nmove n - k for k in 1..n/2";
export const PHONE = { viewport: { width: 375, height: 667 } };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);
const IS_FIREFOX = process.env.BROWSER === "firefox";

export const example = (name) =>
  readFileSync(new URL(`../../examples/${name}.game`, import.meta.url), "utf8");

const host = await (SITE ? startStaticHost(SITE) : startServer());
const downloads = mkdtempSync(join(tmpdir(), "nimber-"));
const browser = await (IS_FIREFOX
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: "/usr/bin/firefox-esr",
      downloadsPath: downloads,
    })
  : launchChromium());
after(async () => {
  await browser.close();
  await host.stop();
  rmSync(downloads, { recursive: true });
});

/** Runs `visit` on the page at these settings, and fails on any script error, dialog or outside request. */
export function pageTest(name, settings, visit, { isMain = false, skip = false, serve, ...options } = {}) {
  if (IS_FIREFOX && !isMain) return;
  test(name, { skip }, async () => {
    const own = await serve?.();
    const { url } = own ?? host;
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      locale: "en-GB",
      ...options,
    });
    const page = await context.newPage();
    try {
      const faults = [];
      const isOwn = (address) => address.startsWith(url) || /^(data|blob):/.test(address);
      page.setDefaultTimeout(PATIENCE_MS);
      page.on("pageerror", (error) => faults.push(error));
      page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
      context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
      // A slow machine must not meet the limit that a test is not about.
      await page.goto(
        `${url}#${typeof settings === "string" ? settings : new URLSearchParams({ seconds: 60, ...settings })}`,
      );
      await visit(page, own);
      if (process.env.SCREENSHOTS)
        await page.screenshot({
          path: join(process.env.SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`),
          fullPage: true,
        });
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      await own?.stop();
    }
  });
}

export const shows = (page, selector, text) =>
  page.locator(`${selector} >> visible=true`).filter({ hasText: text }).first().waitFor();
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const log = (page) => page.locator("#log li").allTextContents();
export const rulesText = (page) =>
  page.evaluate(() => document.querySelector(".CodeMirror").CodeMirror.getValue());

/** Makes a move, and waits for the reply or the end. */
export async function turn(page, act) {
  await page.locator("#hint[aria-disabled=false]").waitFor();
  const made = (await log(page)).length;
  await act();
  await page.locator("#log li").nth(made).waitFor();
  await shows(page, "#status", /Your move|win|draw|轮到你|赢|平局/);
}

export async function askForHint(page) {
  await page.locator("#hint[aria-disabled=false]").click();
  await page.locator("#hint.primary").waitFor();
  return (await page.textContent("#news")).replace(/^.*?(: |：)/, "");
}

export async function typeInto(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

export async function typeRules(page, text) {
  await page.locator("#submit:not(:empty)").waitFor();
  if (!(await page.isVisible(".CodeMirror"))) await page.click("#rules-panel summary");
  await page.click(".CodeMirror");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(text);
}

/** The bytes of the file that a button saves, and its name. */
export async function saved(page, scope, name) {
  const click = () => button(page.locator(scope), name).first().click();
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
  // Firefox does not tell Playwright of a download.
  for (const old of readdirSync(downloads)) rmSync(join(downloads, old));
  await click();
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await page.waitForTimeout(100)) {
    const [file, ...partial] = readdirSync(downloads);
    const bytes =
      file && partial.length === 0 && !file.endsWith(".part") ? readFileSync(join(downloads, file)) : [];
    if (bytes.length > 0) return { name: file, bytes };
  }
  assert.fail("nothing was saved");
}

/** The texts of an SVG file, which must be well formed and have no element that runs or loads anything. */
export async function textsOfSvg(page, bytes) {
  const { tags, texts } = await page.evaluate((source) => {
    const all = [...new DOMParser().parseFromString(source, "image/svg+xml").querySelectorAll("*")];
    return {
      tags: all.map((node) => node.localName),
      texts: all.filter((node) => node.localName === "text").map((node) => node.textContent),
    };
  }, String(bytes));
  for (const tag of tags) assert.match(tag, /^(svg|title|rect|text|path|circle|polyline)$/);
  return texts;
}
