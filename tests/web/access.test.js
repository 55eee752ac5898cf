// axe-core finds nothing in any view, in either theme and at either width.
import assert from "node:assert/strict";
import axe from "axe-core";
import { PHONE, askForHint, button, example, pageTest, shows, turn } from "./browser.js";

async function assertAccessible(page) {
  await page.locator("#busy").waitFor({ state: "hidden" });
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    [],
  );
  assert.ok(passes.length > 10);
}

for (const [theme, options] of [
  ["light", {}],
  ["dark phone", { colorScheme: "dark", ...PHONE }],
]) {
  const position =
    "kayles 4 + wythoff 2 3 + cram 2x2 + toads t.f + hackenbush:0-1L,1-2R + graph:0-1 0 + turning:2 2";
  pageTest(
    `play is accessible, ${theme}`,
    { position },
    async (page) => {
      await askForHint(page);
      await turn(page, () => page.click("#hint"));
      await askForHint(page);
      await page.click("#moves-panel summary");
      await assertAccessible(page);
      await button(page, "All games").click();
      await shows(page, "#games", "chomp");
      await assertAccessible(page);
    },
    options,
  );

  pageTest(
    `explore is accessible, ${theme}`,
    { view: "explore", position: "rules 20", to: 20, rules: example("half") },
    async (page) => {
      await shows(page, "#solution", "#include");
      await shows(page, "#law", "Proved");
      await page.locator("details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await assertAccessible(page);
    },
    options,
  );
}
