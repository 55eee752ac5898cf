// The page in a real Chromium. With SCREENSHOTS=DIR, each test leaves a picture there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { chromium } from "playwright-core";

const RULES = "# Take up to half\nposition n\nmove n - k for k in 1..n/2";

/** Runs `visit` on the page at these settings, and fails on any script error or outside request. */
function pageTest(name, settings, visit, options = {}) {
  test(name, async () => {
    const server = spawn(`${process.env.NIMBER_BUILD}/nimber`, [
      "serve",
      "--port",
      "0",
      "--time-limit",
      "100",
    ]);
    let browser;
    try {
      const url = String((await once(server.stdout, "data"))[0]).trim();
      browser = await chromium.launch({
        executablePath: "/usr/bin/chromium",
        args: ["--disable-gpu", "--disable-quic"],
      });
      const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error));
      page.on(
        "request",
        (request) =>
          request.url().startsWith(url) || request.url().startsWith("data:") || faults.push(request.url()),
      );
      await page.goto(`${url}#${new URLSearchParams(settings)}`);
      await visit(page);
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
      assert.deepEqual(faults, []);
    } finally {
      await browser?.close();
      server.kill();
    }
  });
}

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Clicks until the game is over, and gives the last status. */
async function playOut(page, choose) {
  for (;;) {
    await shows(page, "#status", /Your move|win|draw/);
    const status = await page.textContent("#status");
    if (!status.includes("Your move")) return status;
    const made = await page.locator("#log li").count();
    await choose();
    await page.locator("#log li").nth(made).waitFor();
  }
}

for (const position of ["nim 3 4 5", "bash:3 10", "wythoff 9 13", "purchase:5,6,7,8,9 12 8"]) {
  pageTest(`hints win ${position}`, { position }, async (page) => {
    const followHint = async () => {
      await button(page, "Hint").click();
      await page.click("#boards .hinted");
    };
    assert.equal(await playOut(page, followHint), "You win!");
  });
}

pageTest("the solver keeps its win", { position: "wythoff 6 9", first: "solver" }, async (page) => {
  assert.equal(
    await playOut(page, () => page.locator("#boards button:enabled").last().click()),
    "nimber wins.",
  );
});

pageTest(
  "a rule file with scores",
  { position: "rules 3", rules: "position n\nmove n - 1 gain n" },
  async (page) => {
    assert.equal(
      await playOut(page, () =>
        page.locator("#moves button").or(page.locator(".stone:enabled")).first().click(),
      ),
      "You win! Your lead: 2.",
    );
  },
);

for (const [kind, position, name] of [
  ["multiset", "1 1 2", "share"],
  ["string", "++++-+++", "plus"],
  ["grid", "3x4", "dominoes"],
]) {
  const rules = readFileSync(new URL(`../../examples/${name}.game`, import.meta.url), "utf8");
  pageTest(`hints win on a ${kind}`, { position: `rules ${position}`, rules }, async (page) => {
    const followHint = async () => {
      await button(page, "Hint").click();
      await page.click(".hinted");
    };
    assert.equal(await playOut(page, followHint), "You win!");
  });
  pageTest(`explore a ${kind}`, { view: "explore", position: `rules ${position}`, rules }, async (page) => {
    await shows(page, "#answer", "first player wins");
    await page.locator("#table td").first().waitFor();
    if (kind === "string") await shows(page, "#law", "runs(s");
  });
}

pageTest("a split asks which move", { position: "kayles 7" }, async (page) => {
  await button(page, "heap 1, stone 3").click();
  await page.locator("#choices button", { hasText: "2 and 3" }).click();
  await shows(page, "#log", "You: take 2 from heap 1 and split the rest into 2 and 3");
});

pageTest("a huge heap takes a typed move", { position: "nim 1e30 5" }, async (page) => {
  await page.getByLabel("Or type one").fill("take 1e30-5 from heap 1");
  await page.keyboard.press("Enter");
  await shows(page, "#log", "nimber:");
  assert.match(page.url(), /position=nim\+(4\+5|5\+4|0\+5|5\+0)$/);
});

pageTest("keyboard, URL and undo", { position: "nim 2 3" }, async (page) => {
  await button(page, "heap 1, stone 1").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await page.waitForURL(/nim\+1\+1/);
  assert.equal(await page.evaluate(() => document.activeElement.className), "stone");
  await button(page, "Undo").click();
  await shows(page, "#boards", "nim 2 3");
  await page.reload();
  await shows(page, "#boards", "nim 2 3");
});

pageTest("explore a rule file", { view: "explore" }, async (page) => {
  await page.click("#rules-panel summary");
  await page.fill("#rules", RULES);
  await page.fill("#position", "rules 20");
  await button(page, "Solve").click();
  await shows(page, "#answer", "Grundy value 10");
  await shows(page, "#law", "g(2n) = n");
  await shows(page, "#table", "99");
  await page.waitForFunction(() => document.querySelector("#plot img")?.naturalWidth > 0);
});

pageTest(
  "markup stays text and errors are marked",
  {
    view: "explore",
    position: "rules 5",
    rules: 'position n\nmove n - oops # <img src=x onerror="alert(1)">',
  },
  async (page) => {
    await shows(page, "#rules-error", '<img src=x onerror="alert(1)">');
    assert.equal(await page.textContent("#rules-marks mark"), "oops");
    assert.equal(await page.locator("main img").count(), 0);
  },
);

pageTest("long work can be cancelled", { view: "explore", position: "0.007 1e9" }, async (page) => {
  await button(page, "Cancel").click();
  await shows(page, "#answer", "Cancelled");
  await page.locator("#busy").waitFor({ state: "hidden" });
});

for (const view of ["play", "explore"]) {
  pageTest(`${view} shows a note on the position`, { view, position: "graph:0-1 0 5" }, async (page) => {
    await shows(page, "#position-notes", "vertex 5 is in no edge");
  });

  const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
  pageTest(
    `${view} on a dark phone`,
    { view, position: "wythoff 9 13 + nim 12" },
    async (page) => {
      await page
        .locator(view === "play" ? ".queen" : "#law pre")
        .first()
        .waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.equal(
        await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
        "rgb(20, 24, 30)",
      );
    },
    phone,
  );
}
