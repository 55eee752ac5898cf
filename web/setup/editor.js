// The editor of rules, with the solver's errors in place.
import { byId, element } from "../dom.js";
import { tr } from "../words.js";

const { CodeMirror } = /** @type {{CodeMirror: typeof import("codemirror")}} */ (
  /** @type {unknown} */ (window)
);

// An add-on, which the types of the editor leave out.
/** @type {any} */ (CodeMirror).defineSimpleMode("rules", {
  start: [
    { regex: /#.*/, token: "comment" },
    { regex: /"[^"]*"?/, token: "string" },
    { regex: /\s*(?:(?:left|right) +)?[a-z]+\b/, sol: true, token: "keyword" },
    { regex: /(?:for|in|if|else|and|or|not|xor|as|gain)\b/, token: "keyword" },
    { regex: /[A-Za-z_]\w*/ },
    { regex: /\d+/, token: "number" },
  ],
});

export const editor = CodeMirror(byId("editor"), {
  mode: "rules",
  theme: "nimber",
  lineNumbers: true,
  lineWrapping: true,
  viewportMargin: 100,
  screenReaderLabel: tr("Rules"),
  // Tab leaves the editor, as it does any other field.
  extraKeys: { Tab: false, "Shift-Tab": false },
});

/** @type {{clear: () => void}[]} */
let marks = [];

export function clearMistake() {
  for (const mark of marks.splice(0)) mark.clear();
}

/** @param {NonNullable<ReturnType<typeof import("../api.js").mistakeIn>>} mistake */
export function showMistake({ line: number, column, cause }) {
  clearMistake();
  const line = Math.min(number, editor.lineCount()) - 1;
  const text = editor.getLine(line);
  const start = Math.min([...text].slice(0, column - 1).join("").length, Math.max(text.length - 1, 0));
  const end = start + (/^(\w+|.)/u.exec(text.slice(start))?.[0].length ?? 0);
  marks = [
    editor.markText({ line, ch: start }, { line, ch: end }, { className: "mistake" }),
    editor.addLineWidget(line, element("p", { className: "error", role: "alert" }, cause)),
  ];
}
