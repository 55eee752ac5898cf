// Tables, plots and laws have sizes that work, say what they are of, and can be taken away.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HALF, PHONE, button, example, pageTest, saved, shows, textsOfSvg, typeInto } from "./browser.js";
import { PROGRAM } from "./hosts.js";

const MAIN = { isMain: true };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const explore = (name, settings, ...rest) => pageTest(name, { view: "explore", ...settings }, ...rest);
const cells = (page) => page.locator("#table td").allTextContents();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

explore(
  "rules that end with their list get the table that exists",
  { position: "rules", rules: example("coins") },
  async (page) => {
    await shows(page, "#law", "A law needs a larger table than the rules allow");
    await page.locator("#plot img").waitFor();
    assert.deepEqual((await cells(page)).slice(0, 5), ["0", "4", "1", "0", "3"]);
    assert.equal((await cells(page)).length, 25);
    assert.deepEqual(await page.locator(".error:not(:empty)").allTextContents(), []);
  },
);

explore("misère Kayles has its table and quotient", { position: "kayles 9", misere: 1 }, async (page) => {
  await shows(page, "#law", "40 elements");
  await shows(page, "#table h2", "kayles, misère");
  await page.locator("#plot img").waitFor();
  assert.deepEqual((await cells(page)).slice(0, 5), ["win", "loss", "win", "win", "loss"]);
  await page.selectOption("#show", "genus");
  await shows(page, "#table td", "4^046");
});

explore("a game without coordinates says so calmly", { position: "staircase 1 2 3" }, async (page) => {
  await shows(page, "#law .quiet", "no table, plot or law");
  assert.equal(await page.isVisible("#table"), false);
});

explore(
  "each part of a sum has its name",
  { position: "kayles 5 + bash:3 6" },
  async (page) => {
    await shows(page, "#law", /Law of kayles \(part 1\).*period 12/);
    await button(page, "Part 2 · bash:3").click();
    await shows(page, "#law", /Law of bash:3 \(part 2\).*period 4/);
    await shows(page, "#table caption", "bash:3 (part 2)");
    await shows(page, "#plot h2", "bash:3 (part 2)");
  },
  MAIN,
);

explore(
  "a size is used, or gets a message at its field",
  { position: "wythoff 1 2 + kayles 3" },
  async (page) => {
    await typeInto(page, "#to", "100");
    await shows(page, "#table thead th:last-child", "100");
    assert.equal(await page.locator("#table td").count(), 101 * 101);
    await button(page, "Part 2 · kayles").click();
    await shows(page, "#table caption", "kayles");
    await typeInto(page, "#to", "10^2");
    await shows(page, "#table tbody tr:last-child th", /^100$/);
    await typeInto(page, "#to", "abc");
    await shows(page, "#to-error", /“Up to”.*"abc"/);
    await typeInto(page, "#to", "20000");
    await shows(page, "#table", "Only the start is shown here");
    assert.equal(
      String((await saved(page, "#table", "Save CSV")).bytes)
        .trim()
        .split("\n").length,
      20002,
    );
  },
);

explore(
  "a table and a plot go to a slide",
  { position: "wythoff 3 5", to: 40 },
  async (page) => {
    await shows(page, "#table thead", "a \\ b");
    const corner = await page.locator("#table .scroll").evaluate((scroller) => {
      scroller.scrollTo(300, 300);
      const [box, cell] = [scroller, scroller.querySelector("th")].map((thing) =>
        thing.getBoundingClientRect(),
      );
      return [cell.left - box.left, cell.top - box.top].map(Math.round);
    });
    assert.deepEqual(corner, [0, 0]);

    const csv = await saved(page, "#table", "Save CSV");
    assert.equal(csv.name, "Table-of-wythoff.csv");
    assert.equal(
      String(csv.bytes),
      `\ufeff${execFileSync(PROGRAM, ["table", "wythoff", "40", "--format", "csv"])}`,
    );

    const texts = await textsOfSvg(page, (await saved(page, "#plot", "Save SVG")).bytes);
    for (const text of ["a", "b", "40"]) assert.ok(texts.includes(text), text);
    assert.match(texts[0], /wythoff/);

    const png = await saved(page, "#plot", "Save PNG");
    const { width, losing } = await page.evaluate(
      async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        const pixels = new Uint32Array(canvas.getImageData(0, 0, image.width, image.height).data.buffer);
        return { width: image.width, losing: pixels.filter((pixel) => pixel === 0xff005ed5).length };
      },
      [...png.bytes],
    );
    assert.ok(width > 1200);
    // 31 of the 41 by 41 cells lose, and the area is 1200 pixels square.
    assert.equal(Math.round(losing / (1200 / 41) ** 2 - 0.5), 31);
  },
  MAIN,
);

explore(
  "a table and a plot can be copied",
  { position: "kayles 3", to: 3 },
  async (page) => {
    await button(page.locator("#table"), "Copy").click();
    await shows(page, "#table", "Copied.");
    assert.equal(await clipboard(page), "n\t+0\t+1\t+2\t+3\n0\t0\t1\t2\t3\n");
    await button(page.locator("#plot"), "Copy").click();
    await shows(page, "#plot", "Copied.");
    assert.deepEqual(await page.evaluate(async () => (await navigator.clipboard.read())[0].types), [
      "image/png",
    ]);
  },
  CLIPBOARD,
);

explore(
  "a phone gets a plot of its own width",
  { position: "kayles 9" },
  async (page) => {
    await page.waitForFunction(() => document.querySelector("#plot img")?.naturalWidth > 0);
    const [natural, shown, room] = await page
      .locator("#plot img")
      .evaluate((image) => [image.naturalWidth, image.width, image.parentElement.clientWidth]);
    assert.equal(shown, natural);
    assert.ok(shown <= room);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  },
  PHONE,
);

explore(
  "a partizan position has its value and thermograph",
  { position: "domineering 2x3" },
  async (page) => {
    await shows(page, "#answer", "Canonical form: {2|-1/2}");
    await shows(page, "#table td", "{2|-1/2}");
    assert.ok(
      (await textsOfSvg(page, (await saved(page, "#thermograph", "Save SVG")).bytes)).includes("5/4"),
    );
  },
);

explore(
  "a proved law has its automaton, a trial and a count",
  { position: "rules 20", rules: HALF },
  async (page) => {
    await shows(page, "#law", "g(2n) = n");
    await shows(page, "#law .badge", /^Proved$/);
    await page.locator("#law summary").last().click();
    // The mover loses at 0 and at 2^k - 1.
    const texts = await textsOfSvg(page, (await saved(page, "#law details[open]", "Save SVG")).bytes);
    assert.deepEqual(texts.sort(), ["0", "0", "1", "1", "1"]);
    assert.equal(JSON.parse((await saved(page, "#law", "Save JSON")).bytes).patterns[0].status, "proved");

    await page.click("#trial summary");
    await typeInto(page, "#formula", "n % 2 == 1");
    await shows(page, "#trial .law", "fails at n = 0");
    await typeInto(page, "#formula", "n +");
    await shows(page, "#trial .error", "“The mover loses when”");
    await page.click("#count summary");
    await typeInto(page, "#count-to", "2^100");
    await shows(page, "#count", "The mover loses 101 positions");
  },
  MAIN,
);

explore(
  "a problem's solution can be copied, and runs",
  { position: "rules 1 2", rules: example("problems/cf-1382b") },
  async (page) => {
    await button(page.locator("#solution"), "Copy").click();
    await shows(page, "#solution", "Copied.");
    const { bytes } = await saved(page, "#solution", "Save");
    assert.equal(await clipboard(page), String(bytes));
    const folder = mkdtempSync(join(tmpdir(), "nimber-"));
    try {
      execFileSync("c++", ["-x", "c++", "-", "-o", join(folder, "solution")], { input: bytes });
      assert.equal(
        String(execFileSync(join(folder, "solution"), { input: "2\n2\n1 2\n2\n2 1\n" })),
        "Second\nFirst\n",
      );
    } finally {
      rmSync(folder, { recursive: true });
    }
    await button(page.locator("#solution"), "Show it in Python").click();
    await shows(page, "#solution", "def main");
    const script = String((await saved(page, "#solution", "Save")).bytes);
    assert.equal(String(execFileSync("python3", ["-c", script], { input: "1\n2\n1 2\n" })), "Second\n");
  },
  CLIPBOARD,
);

explore(
  "strings stay text in a table and its copies",
  { position: "rules =1<b", to: 2, rules: 'position s: string\nmove s[1:] if s[:1] in ["=", "<", "1"]' },
  async (page) => {
    await shows(page, "#table th", "=1");
    await shows(page, "#answer", "1<b");
    await button(page.locator("#table"), "Copy").click();
    await shows(page, "#table", "Copied.");
    for (const text of [await clipboard(page), String((await saved(page, "#table", "Save CSV")).bytes)]) {
      assert.match(text, /=1/);
      assert.doesNotMatch(text, /^"?=/m);
    }
  },
  CLIPBOARD,
);

explore(
  "a name stays text in titles, pictures and files",
  {
    position: 'rules t="<script>alert(1)</script>" 5',
    rules: 'param t = "a"\nposition n\nmove n - 1 as "{t}"',
  },
  async (page) => {
    await shows(page, "#table caption", "<script>alert(1)");
    await shows(page, "#answer button", "<script>alert(1)");
    const { name, bytes } = await saved(page, "#plot", "Save SVG");
    assert.match(name, /^[\w-]+\.svg$/);
    assert.match((await textsOfSvg(page, bytes))[0], /<script>alert\(1\)/);
    assert.equal(await page.locator("main script").count(), 0);
  },
);

explore(
  "a move that only a proof can find leads on",
  { position: "rules 1e18 2e18", rules: example("wythoff") },
  async (page) => {
    await page.locator("#answer li button").first().click();
    await shows(page, "#answer", "The second player wins");
  },
);
