// Every legal move can be played, and what happens can be seen.
import assert from "node:assert/strict";
import { PHONE, askForHint, button, example, log, pageTest, shows, turn, typeInto } from "./browser.js";

const MAIN = { isMain: true };
const focused = (page) =>
  page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.id);

async function playOut(page, act) {
  do await turn(page, act);
  while ((await page.textContent("#status")).includes("Your move"));
  return page.textContent("#status");
}

/** Clicks the spots of the hint until its move is made, or has to be chosen. */
async function pointAtHint(page) {
  const hint = await askForHint(page);
  const made = (await log(page)).length;
  await page.locator("#boards .hinted:enabled").first().click();
  const others = page.locator("#boards .hinted:enabled:not([aria-pressed])");
  if (await page.isVisible("#choice"))
    await ((await others.count()) > 0 ? others : page.locator("#choices .hinted")).first().click();
  if (await page.isVisible("#choice"))
    await page
      .locator("#choices .hinted")
      .dispatchEvent("click", {}, { timeout: 200 })
      .catch(() => {});
  await shows(page, `#log li:nth-child(${made + 1})`, `You: ${hint}`);
}

for (const [position, rules, options] of [
  ["nim 1 2 4", "", MAIN],
  ["bash:3 10"],
  ["wythoff 4 5"],
  ["purchase:5,6,7,8,9 12 8"],
  ["kayles 5"],
  ["moore:2 1 2 2"],
  ["staircase 1 1"],
  ["cram 2x3", "", MAIN],
  ["chomp 2x3"],
  ["node-kayles 1x5"],
  ["node-kayles:0-1,1-2,2-3,3-4"],
  ["graph:0-1,0-2,1-2,2-3 0 1"],
  ["hackenbush:0-1L,1-2R,0-3,3-4", "", MAIN],
  ["turning:3 2 5"],
  ["ruler 2 4"],
  ["corners 1 2"],
  ["domineering 3x3"],
  ["toads t.tf + nim 0"],
  ["clobber xxo"],
  ["rules 1 1 2", "share"],
  ["rules ++++-+", "plus"],
  ["rules 2x3", "dominoes"],
  ["rules [[0,0],[0,2]]", "problems/cf-1451f"],
]) {
  pageTest(
    `pointing at hints wins ${position}`,
    { position, rules: rules ? example(rules) : "" },
    async (page) => {
      assert.equal(await playOut(page, () => pointAtHint(page)), "You win!");
    },
    options,
  );
}

pageTest(
  "a game that ends in a draw says so",
  { position: "rules 2", rules: "position n\ndraw if n == 1\nmove n - 1" },
  async (page) => {
    assert.equal(await playOut(page, () => pointAtHint(page)), "A draw.");
  },
);

pageTest("the purses of a negative change hands", { position: "- purchase:3,1,4 9 3" }, async (page) => {
  assert.equal(await page.textContent(".purse.by-you b"), "3");
});

pageTest("only your own edges can be cut", { position: "hackenbush:0-1L,0-1R,1-2L,1-2R" }, async (page) => {
  await page.waitForSelector("#boards .cut.left:enabled");
  assert.equal(await page.locator("#boards .cut.left:enabled").count(), 2);
  assert.equal(await page.locator("#boards .cut.right:enabled").count(), 0);
});

pageTest("the solver keeps its win", { position: "wythoff 3 6", first: "solver" }, async (page) => {
  assert.equal(
    await playOut(page, () => page.locator("#boards button:enabled").last().click()),
    "nimber wins.",
  );
});

pageTest(
  "a game with scores",
  { position: "rules 3", rules: "position n\nmove n - 1 gain n" },
  async (page) => {
    assert.equal(await playOut(page, () => page.click(".stone:enabled")), "You win! Your lead: 2.");
  },
);

pageTest("a value has its moves in a list", { position: "{2|-1/2} - *" }, async (page) => {
  await shows(page, "#status", "You are Left");
  await turn(page, () => page.locator("#moves button").first().click());
  assert.equal((await log(page))[0], "You: in part 1, move to 2");
});

pageTest("a split asks which move", { position: "kayles 7" }, async (page) => {
  await button(page, "heap 1, stone 3").click();
  await page.keyboard.press("Escape");
  assert.equal(await page.isVisible("#choice"), false);
  await button(page, "heap 1, stone 3").click();
  await page.locator("#choices button", { hasText: "2 and 3" }).click();
  await shows(page, "#log", "You: take 2 from heap 1 and split the rest into 2 and 3");
});

for (const position of ["moore:2 100 200 300", "kayles 100000", "nim 1e30 5", "rules 1e18 2e18"]) {
  const rules = position.startsWith("rules") ? example("wythoff") : "";
  pageTest(`the hint can be typed in ${position}`, { position, rules }, async (page) => {
    const hint = await askForHint(page);
    await turn(page, () => typeInto(page, "#typed-move", hint));
    assert.equal((await log(page))[0], `You: ${hint}`);
    await page.reload();
    await shows(page, "#log", hint);
  });
}

pageTest("an illegal move gets the rule of this very position", { position: "bash:3 10" }, async (page) => {
  await shows(page, ".rule", "Take 1 to 3 from one heap.");
  await typeInto(page, "#typed-move", "take 4");
  await shows(page, "#typed-move-error", "Take 1 to 3");
  assert.deepEqual(await log(page), []);
});

pageTest(
  "large heaps take few keys",
  { position: "nim 1000 2000" },
  async (page) => {
    await shows(page, "#status", "Your move");
    await page.focus("#options summary");
    const stops = [];
    for (let i = 0; i < 7; i++) {
      await page.keyboard.press("Tab");
      stops.push(await focused(page));
    }
    assert.deepEqual([...stops.slice(0, 3), stops.at(-1)], ["hint", "undo", "typed-move", "log"]);
    await page.focus("#hint");
    await page.keyboard.press("Enter");
    await shows(page, "#hint", "Play hint");
    await turn(page, () => page.keyboard.press("Enter"));
    assert.equal((await log(page))[0], "You: take 1000 from heap 2");
    assert.equal(await focused(page), "hint");
  },
  MAIN,
);

pageTest(
  "arrows go their way, and the focus stays and shows",
  { position: "nim 3 4 5" },
  async (page) => {
    await askForHint(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    assert.equal(await focused(page), "heap 1, stone 2");
    const { isHinted, outline } = await page.evaluate(() => ({
      isHinted: document.activeElement.matches(".hinted"),
      outline: getComputedStyle(document.activeElement).outline,
    }));
    assert.ok(isHinted);
    assert.match(outline, /rgb\(29, 37, 48\)/);
    await page.keyboard.press("ArrowDown");
    assert.equal(await focused(page), "heap 2, stone 2");
    await turn(page, () => page.keyboard.press("Enter"));
    assert.match(await focused(page), /^heap \d, stone \d$/);
  },
  MAIN,
);

const isInView = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((thing) => {
      const { top, bottom, left, right } = thing.getBoundingClientRect();
      return top >= -1 && bottom <= innerHeight && left >= 0 && right <= innerWidth;
    });

pageTest(
  "a phone shows the board, the reply and the result",
  {},
  async (page) => {
    await shows(page, "#status", "Your move");
    await typeInto(page, "#position", "wythoff 15 25");
    await shows(page, "#boards", "wythoff 15 25");
    const labels = await page.locator(".chessboard > span:not(:empty)").evaluateAll((spans) =>
      spans.map((span) => {
        const range = document.createRange();
        range.selectNodeContents(span);
        return {
          size: parseFloat(getComputedStyle(span).fontSize),
          ...range.getBoundingClientRect().toJSON(),
        };
      }),
    );
    assert.ok(labels.length >= 8);
    for (const [i, a] of labels.entries()) {
      assert.ok(a.size >= 12);
      for (const b of labels.slice(0, i))
        assert.ok(a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom);
    }
    // Squares this small ask before they move.
    await button(page, "row 0, column 25").click();
    await turn(page, () => page.click("#choices button"));
    await shows(page, "#status", "nimber wins.");
    for (const selector of ["#status", "#news", ".square.queen", ".square.last"])
      assert.ok(await isInView(page, selector), selector);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  },
  PHONE,
);

pageTest(
  "a long game marks the reply, shows the newest move, and keeps the hint back",
  `position=bash:3+43&${"move=1&".repeat(20)}`,
  async (page) => {
    await turn(page, () => button(page, "heap 1, stone 23").click());
    assert.equal((await log(page)).at(-1), "nimber: take 2 from heap 1");
    assert.equal(await page.locator(".stone.last").count(), 2);
    const [list, newest] = await Promise.all(
      ["#log", "#log li:last-child"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(newest.y + newest.height <= list.y + list.height + 1);
    await shows(page, "#why", "22");
    assert.equal(await page.textContent("#why h2"), "Why nimber made its move");
  },
);

pageTest("Why says nothing before the hint", { position: "nim 3 4 5" }, async (page) => {
  await shows(page, "#why", "The reasons come with a hint");
  await askForHint(page);
  await shows(page, "#why", "take 2 from heap 1");
});

pageTest(
  "a user's words and letters stay text",
  {
    position: 'rules "<b>&"',
    rules: 'position s: string\nmove s[1:] as "<img src=x onerror=alert(1)>" if len(s) > 0',
  },
  async (page) => {
    await turn(page, () => pointAtHint(page));
    assert.equal((await log(page))[0], "You: <img src=x onerror=alert(1)>");
    assert.deepEqual(await page.locator(".cell").allTextContents(), [">", "&"]);
    assert.equal(await page.locator("main img").count(), 0);
  },
);

pageTest(
  "the choice of moves does not cover the picked cell",
  { position: "cram 4x4" },
  async (page) => {
    await button(page, "row 2, column 2: free").click();
    const [cell, choice] = await Promise.all(
      ["#boards [aria-pressed]", "#choice"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(cell.y + 2 * cell.height <= choice.y);
  },
  PHONE,
);

pageTest(
  "own rules have their own goal, and moves of one name differ",
  { position: "rules 0", rules: 'position n\nwin if n >= 4\nmove n + k as "add" for k in 1..2' },
  async (page) => {
    await shows(page, "#news", "Your rules say how the game ends.");
    await shows(page, "#moves", "add → rules 2");
    assert.equal(await page.isVisible(".board > .quiet"), false);
    await page.dblclick("#hint", { delay: 100 });
    await shows(page, "#hint", "Play hint");
    assert.deepEqual(await log(page), []);
  },
);
