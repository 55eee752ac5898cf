// Buttons that save or copy what a panel shows.
import { messageOf } from "../api.js";
import { button, element } from "../dom.js";
import { tr } from "../words.js";

/**
 * @param {string} title
 * @param {string} ending
 * @param {BlobPart} content
 */
export function save(title, ending, content) {
  const name = title
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: `${name}.${ending}` }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

/**
 * The contents may come late: a browser allows copying only at the moment of a click.
 * @param {Record<string, string | Promise<Blob>>} contents By their types.
 */
export async function copy(contents) {
  const blobs = Object.entries(contents).map(([type, content]) => [
    type,
    typeof content === "string" ? new Blob([content], { type }) : content,
  ]);
  try {
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return tr("Copied.");
  } catch {
    return tr("The browser does not allow copying here. Save it instead.");
  }
}

/**
 * A row of buttons, and a word on how the last one went.
 * @param {[name: string, action: () => Promise<string | void> | void][]} actions
 */
export function toolbar(...actions) {
  const outcome = element("span", { className: "quiet", role: "status" });
  const run = async (/** @type {(typeof actions)[0][1]} */ action) => {
    outcome.textContent = "";
    try {
      outcome.textContent = (await action()) ?? "";
    } catch (error) {
      outcome.textContent = messageOf(error);
    }
  };
  const buttons = actions.map(([name, action]) => button(name, () => run(action)));
  return element("div", { className: "row tools" }, ...buttons, outcome);
}

/** @param {string} svg */
const imageOf = (svg, alt = "") =>
  element("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

/**
 * At twice the size, so that it stays sharp on a slide.
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
async function pngOf(svg) {
  const image = imageOf(svg);
  await image.decode();
  const canvas = element("canvas", { width: 2 * image.naturalWidth, height: 2 * image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

/**
 * @param {string} title
 * @param {string} svg As it fits the screen.
 * @param {() => Promise<string>} whole As it suits a slide.
 */
export function picture(title, svg, whole = async () => svg) {
  return [
    element("div", { className: "picture", tabIndex: 0 }, imageOf(svg, title)),
    toolbar(
      [tr("Save SVG"), async () => save(title, "svg", await whole())],
      [tr("Save PNG"), async () => save(title, "png", await pngOf(await whole()))],
      [tr("Copy"), () => copy({ "image/png": whole().then(pngOf) })],
    ),
  ];
}
