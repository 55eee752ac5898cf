// The user's work is never lost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { HALF, SITE, button, log, pageTest, rulesText, shows, turn, typeInto, typeRules } from "./browser.js";
import { startServer } from "./hosts.js";

const MAIN = { isMain: true };
const SCORES = { position: "rules 5", rules: "position n\nmove n - 1 gain n" };
const type = (page, move) => turn(page, () => typeInto(page, "#typed-move", move));

pageTest(
  "a game survives a typing error, the views, a reload and a link",
  SCORES,
  async (page) => {
    await type(page, "take 1");
    const moves = ["You: take 1 from heap 1, gaining 5", "nimber: take 1 from heap 1, gaining 4"];
    const goesOn = async () => {
      await shows(page, "#status", "Your move. Your lead: 1.");
      assert.deepEqual(await log(page), moves);
    };
    await typeInto(page, "#position", "nmi 3 4 5");
    await shows(page, "#position-error", 'did you mean "nim"');
    await goesOn();
    await button(page, "Play").click();
    await button(page, "Explore").click();
    await shows(page, "#answer h2", "rules 3");
    await button(page, "Play").click();
    await goesOn();
    await page.reload();
    await goesOn();
    assert.equal(await page.inputValue("#position"), "nmi 3 4 5");

    const link = page.url();
    await page.evaluate(() => sessionStorage.clear());
    await page.goto("about:blank");
    await page.goto(link);
    await goesOn();
    assert.equal(await rulesText(page), SCORES.rules);
    await button(page, "Undo").click();
    await shows(page, "#status", "Your lead: 0.");
    await shows(page, "#boards", "rules 5");
  },
  MAIN,
);

pageTest(
  "after a lost game and a reload, a new game is the same start",
  { position: "nim 1 1" },
  async (page) => {
    await type(page, "1 from 1");
    await shows(page, "#status", "nimber wins.");
    await page.reload();
    await shows(page, "#status", "nimber wins.");
    await button(page, "New game").click();
    await shows(page, "#boards", "nim 1 1");
    await page.goBack();
    await shows(page, "#status", "nimber wins.");
  },
);

pageTest("a game that the solver cannot play replaces none", { seconds: 2 }, async (page) => {
  await type(page, "2 from 1");
  await typeInto(page, "#position", "0.007 1e30");
  await shows(page, "#position-error", "Out of reach");
  assert.equal((await log(page)).length, 2);
});

pageTest(
  "typed rules survive a reload, Back and an example",
  {},
  async (page) => {
    await button(page, "Wythoff").click();
    await shows(page, "#boards", "wythoff 9 13");
    await typeRules(page, HALF);
    await page.reload();
    await shows(page, ".CodeMirror", "1..n/2");
    await page.goBack();
    await shows(page, "#boards", "nim 3 4 5");
    await button(page, "Bash").click();
    await shows(page, "#boards", "bash:3 14");
    assert.equal(await rulesText(page), HALF);

    await page.selectOption("#rule-examples", { label: "A string" });
    await shows(page, "#boards", "rules ++++-+++");
    await button(page, "Bring back my text").click();
    assert.equal(await rulesText(page), HALF);
  },
  MAIN,
);

pageTest(
  "unsaved rules outlast other rules in the history, and a closed tab",
  { position: "rules 9", rules: HALF },
  async (page) => {
    await typeRules(page, "position n\nmove n - 1");
    await page.keyboard.press("Control+Enter");
    await page.waitForURL(/n\+-\+1/);
    await typeRules(page, "position n\nmove n - 2");
    await page.goBack();
    await button(page, "Show the rules in use").waitFor();
    assert.equal(await rulesText(page), "position n\nmove n - 2");

    const address = page.url().split("#")[0];
    await page.goto("about:blank");
    const other = await page.context().newPage();
    await other.goto(address);
    await other.click("#rules-panel summary");
    await other.selectOption("#rule-examples", { label: "position n move n - 2" });
    assert.equal(await rulesText(other), "position n\nmove n - 2");
  },
);

pageTest(
  "rules that Position does not name get a note, and a position",
  { view: "explore" },
  async (page) => {
    await typeRules(page, "position a, b\nmove (a - 1, b)\nmove (a, b - 2)");
    await shows(page, "#rules-note", "does not use this text");
    await button(page, "Use these rules").click();
    await shows(page, "#answer h2", /^rules \d+ \d+$/);
    assert.equal(await page.textContent("#rules-note"), "");
  },
  MAIN,
);

pageTest("a mistake is marked as it is typed", {}, async (page) => {
  await typeRules(page, "position n\nmove n - oops");
  await shows(page, ".CodeMirror .error", '"oops" is not defined');
  assert.equal(await page.textContent(".mistake"), "oops");
  assert.deepEqual(await page.locator(".CodeMirror-code .CodeMirror-linenumber").allTextContents(), [
    "1",
    "2",
  ]);
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "use-rules");
});

pageTest("misère begins a new game, and says so", { position: "nim 1 1 1" }, async (page) => {
  await type(page, "1 from 1");
  await page.check("#misere");
  await shows(page, "#position-notes", "This is a new game");
  await shows(page, "#news", "Who cannot move wins.");
  await type(page, "1 from 1");
  await type(page, "1 from 3");
  await shows(page, "#status", "nimber wins.");
});

pageTest("a refused misère leaves the box empty", SCORES, async (page) => {
  await shows(page, "#status", "Your move");
  await page.click("#misere");
  await shows(page, "#position-error", "misere");
  assert.equal(await page.isChecked("#misere"), false);
});

pageTest("a move in Explore is a move in Play", { view: "explore" }, async (page) => {
  await button(page, "take 2 from heap 1").click();
  await shows(page, "#answer", "The second player wins");
  await button(page, "Play").click();
  await shows(page, "#log", "nimber:");
  assert.equal((await log(page))[0], "You: take 2 from heap 1");
});

// Links of each release. They stay as they are.
for (const [link, selector, text] of [
  ["view=play&position=wythoff+6+9&first=solver", "#log", "nimber:"],
  ["view=explore&position=kayles+9&to=30&misere=1&conjecture=1", "#table tbody tr:nth-child(4)", "30"],
  ["view=explore&position=rules+20&rules=position+n%0Amove+n+-+k+for+k+in+1..n%2F2", "#answer", "value 10"],
  [
    "position=kayles+5+%2B+cram+2x3&move=in+part+2%2C+cover+%281%2C+1%29+and+%281%2C+2%29&move=in+part+1%2C+take+1+from+heap+1",
    "#boards",
    "kayles 4",
  ],
  [
    "position=rules+1+2&rules=position+a%3A+list%0Amove+a%5B1%3A%5D+if+len%28a%29+%3E+0&move=rules+2&move=rules+%5B%5D",
    "#status",
    "nimber wins.",
  ],
]) {
  pageTest(`the link ${link.slice(0, 40)}`, link, (page) => shows(page, selector, text));
}

pageTest("an unknown name leads to the list of games", { position: "checkers 8" }, async (page) => {
  await shows(page, "#position-error", "“All games” lists the games");
  await button(page, "All games").click();
  await button(page, "chomp 3x5").click();
  await shows(page, "#boards", "chomp");
  assert.equal(await page.textContent("#position-error"), "");
  await page.click("#rules-panel summary");
  await shows(page, "#rule-help", "split [i, n - i]");
});

pageTest("every example of rules can be played", {}, async (page) => {
  await page.click("#rules-panel summary");
  const count = await page.locator("#rule-examples option").count();
  assert.ok(count > 5);
  for (let index = 1; index < count; index++) {
    const address = page.url();
    await page.selectOption("#rule-examples", { index });
    await page.waitForURL((url) => url.href !== address && url.hash.includes("rules="));
    await shows(page, "#status", "Your move");
  }
});

pageTest(
  "a limit names the page's control",
  { view: "explore", position: "0.007 1e8", seconds: 0.2 },
  async (page) => {
    await shows(page, "#answer", "“Time limit” under Options");
    assert.doesNotMatch(await page.textContent("#answer"), /--/);
  },
);

pageTest(
  "the page cannot raise the server's own limit",
  { view: "explore", position: "0.007 1e8" },
  (page) => shows(page, "#answer", "0.2 s (starting the server with --time-limit"),
  { skip: Boolean(SITE), serve: () => startServer("--time-limit", "0.2") },
);

pageTest(
  "long work can be cancelled",
  { view: "explore", position: "0.007 1e8", seconds: 600 },
  async (page) => {
    await shows(page, "#answer", "Working");
    await button(page, "Cancel").click();
    await shows(page, "#answer", "Cancelled.");
    await page.locator("#busy").waitFor({ state: "hidden" });
    await typeInto(page, "#position", "nim 1 2");
    await shows(page, "#answer", "value 3");
  },
  MAIN,
);

pageTest(
  "a move waits for a server that is started again",
  {},
  async (page, server) => {
    await shows(page, "#status", "Your move");
    await server.stop();
    await typeInto(page, "#typed-move", "2 from 1");
    await shows(page, "#busy", "Waiting for the server");
    Object.assign(server, await startServer("--port", new URL(server.url).port));
    await shows(page, "#log", "nimber:");
    await page.locator("#busy").waitFor({ state: "hidden" });
  },
  { skip: Boolean(SITE), serve: startServer },
);

pageTest(
  "the site says what it cannot do, and has its licences",
  {},
  async (page) => {
    await shows(page, "footer", "nimber check");
    const licences = await (await page.request.get(new URL("licences.txt", page.url()).href)).text();
    for (const name of [/nimber/, /CodeMirror/i, /Emscripten/i, /GMP/, /Abseil/i, /Highway/i])
      assert.match(licences, name);
  },
  { skip: !SITE },
);

for (const view of ["play", "explore"]) {
  pageTest(`${view} shows a note on the position`, { view, position: "graph:0-1 0 5" }, (page) =>
    shows(page, "#position-notes", "vertex 5 is in no edge"),
  );
}

/** Holds back the answers to a route, and gives the function that lets them go. */
async function hold(page, route, isHeld) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/page/${route}`, async (call) => {
    if (isHeld(call.request().postDataJSON())) await released;
    await call.continue().catch(() => {});
  });
  return release;
}

for (const [name, ask] of [
  ["Back", (page) => page.goBack()],
  ["a new game", (page) => typeInto(page, "#position", "nim 5 6 9")],
]) {
  pageTest(
    `the solver's reply does not overrule ${name}`,
    { position: "nim 5 6 9" },
    async (page) => {
      await shows(page, "#status", "Your move");
      await typeInto(page, "#position", "nim 7 8 9");
      await shows(page, "#boards", "nim 7 8 9");
      const reply = await hold(page, "advice", ({ played }) => played !== "");
      const other = await hold(page, "match", ({ position }) => position === "nim 5 6 9");
      await typeInto(page, "#typed-move", "1 from 1");
      await shows(page, "#status", "nimber’s move");
      await ask(page);
      reply();
      await page.waitForTimeout(1000);
      other();
      await shows(page, "#boards", "nim 5 6 9");
    },
    { skip: Boolean(SITE) },
  );
}

pageTest("a refused link shows no older answer, and can be left", { view: "explore" }, async (page) => {
  await shows(page, "#answer", "first player wins");
  await page.evaluate(() => (location.hash = "view=explore&position=nim+1+2+3&move=9+from+1&misere=0"));
  await shows(page, "#position-error", "Heap 1 has only 1");
  assert.equal(await page.isVisible("#answer"), false);
  assert.equal(await page.isChecked("#misere"), false);
  await button(page, "Solve").click();
  await shows(page, "#answer", "second player wins");
});

pageTest("a bare position goes with the rules, and a half-typed move is kept", {}, async (page) => {
  await typeRules(page, HALF);
  await page.fill("#position", "21");
  await button(page, "Use these rules").click();
  await shows(page, "#boards", "rules 21");
  await page.fill("#typed-move", "take");
  await page.reload();
  await shows(page, "#boards", "rules 21");
  assert.equal(await page.inputValue("#typed-move"), "take");
});

const releasedLinks = JSON.parse(readFileSync(new URL("../released/links.json", import.meta.url), "utf8"));
for (const [i, { link, shows: texts }] of releasedLinks.entries()) {
  pageTest(`released link ${i + 1} opens its work`, link, async (page) => {
    for (const [selector, text] of Object.entries(texts)) await shows(page, selector, text);
  });
}
