// The page in Chinese.
import assert from "node:assert/strict";
import {
  HALF,
  askForHint,
  button,
  log,
  pageTest,
  rulesText,
  saved,
  shows,
  textsOfSvg,
  turn,
  typeInto,
  typeRules,
} from "./browser.js";

const CHINESE = { locale: "zh-CN" };

/** Outside code, names and positions, no two English words follow each other. */
async function assertNoEnglish(page) {
  const text = await page.evaluate(() => {
    const copy = document.body.cloneNode(true);
    for (const code of copy.querySelectorAll("code, .code, .CodeMirror, .source, #answer h2")) code.remove();
    return [
      copy.textContent,
      ...[...copy.querySelectorAll("[aria-label]")].map((thing) => thing.ariaLabel),
    ].join("\n");
  });
  assert.deepEqual(text.match(/\b(?!nimber)[a-z]{2,} [a-z]{2,}\b/gi) ?? [], []);
}

pageTest(
  "a Chinese browser plays in Chinese",
  { position: "nim 3 4 5 + kayles 1" },
  async (page) => {
    const hint = await askForHint(page);
    assert.match(hint, /堆/);
    await turn(page, () => typeInto(page, "#typed-move", hint));
    await shows(page, "#why", "SG 值");
    assert.equal(await page.getAttribute("html", "lang"), "zh-Hans");
    await button(page, "威佐夫博弈").waitFor();
    await assertNoEnglish(page);
  },
  { ...CHINESE, isMain: true },
);

pageTest(
  "laws, plots and errors are in Chinese",
  { view: "explore", position: "rules 20", rules: HALF },
  async (page) => {
    await shows(page, "#answer", "先手必胜");
    await shows(page, "#law", "自动机");
    assert.ok(
      (await textsOfSvg(page, (await saved(page, "#plot", "保存 SVG")).bytes)).some((text) =>
        text.includes("必败"),
      ),
    );
    await typeInto(page, "#position", "checkers 8");
    await shows(page, "#position-error", "“全部博弈”");
    await assertNoEnglish(page);
  },
  CHINESE,
);

pageTest("the switch keeps the game and the draft, and is remembered", {}, async (page) => {
  await turn(page, () => typeInto(page, "#typed-move", "2 from 1"));
  await typeRules(page, HALF);
  await button(page, "中文").click();
  await shows(page, "#log", "第 1 堆");
  assert.equal((await log(page)).length, 2);
  assert.equal(await rulesText(page), HALF);
  await page.goto(page.url().split("?")[0]);
  await button(page, "English").click();
  await shows(page, "#status", "Your move.");
});
