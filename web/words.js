// The page's messages, from the same catalogue as the solver's.
import { kept } from "./kept.js";

const chosen = kept("localStorage", "language");
const inThisTab = kept("sessionStorage", "language");
const linked = new URLSearchParams(location.search).get("lang");
const wanted = [linked, inThisTab.get(), chosen.get(), ...navigator.languages];

// If ?lang stayed in the address, Back would restore it and overrule the language button.
if (linked) inThisTab.set(linked);
if (linked && inThisTab.get() === linked) history.replaceState(null, "", location.pathname + location.hash);

export const language = wanted.map((tag) => /^(en|zh)\b/.exec(tag ?? "")?.[1]).find(Boolean) ?? "en";

/** @type {Map<string, string>} */
const catalogue = new Map(language === "zh" ? Object.entries(await (await fetch("zh.json")).json()) : []);

/**
 * Fills in the marks {} or {0}, {1}, as the solver's messages have them.
 * @param {string} message
 * @param {...(string | number | bigint)} values
 */
export function tr(message, ...values) {
  let next = 0;
  const pattern = catalogue.get(message) || message;
  // As in the solver: a space beside a mark goes, where it would part two Chinese characters.
  return pattern.replace(/( ?)\{(\d*)\}( ?)/g, (whole, before, index, after, at) => {
    const value = String(values[index === "" ? next++ : Number(index)]);
    const areBothChinese = (a = "", b = "") => language === "zh" && a > "\x7f" && b > "\x7f";
    return (
      (areBothChinese(pattern[at - 1], value[0]) ? "" : before) +
      value +
      (areBothChinese(value.at(-1), pattern[at + whole.length]) ? "" : after)
    );
  });
}

/**
 * @param {string | number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  const message = language === "en" && String(count) !== "1" ? several : one;
  return tr(message, count);
}

/** Translates what index.html says. */
export function translateDocument() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    if (node.nodeValue?.trim() && node.parentElement?.translate) node.nodeValue = tr(node.nodeValue);
  }
  for (const labelled of document.querySelectorAll("[aria-label]")) {
    const label = String(labelled.getAttribute("aria-label"));
    labelled.setAttribute("aria-label", tr(label));
  }
}

/** The work and the drafts survive, as they do any reload. */
export function switchLanguage() {
  const other = language === "zh" ? "en" : "zh";
  chosen.set(other);
  history.replaceState(null, "", `?lang=${other}${location.hash}`);
  location.reload();
}
