// The URL holds the view and the position. Everything that changes them goes through it.
import { cancelAll } from "./api.js";
import { byId, element } from "./dom.js";
import { explore } from "./explore.js";
import { leaveGame, startGame } from "./play.js";
import { DEFAULTS, clearErrors, fromForm, fromUrl, scrollMarks, toForm, toUrl } from "./setup.js";

const EXAMPLES = [
  { name: "Nim", position: "nim 3 4 5" },
  { name: "Bash", position: "bash:3 14" },
  { name: "Wythoff", position: "wythoff 9 13" },
  { name: "Purchase", position: "purchase:3,1,4,1,5,2,6 12 9" },
  { name: "Kayles", position: "kayles 9" },
  { name: "A sum", position: "kayles 5 + wythoff 3 6 + bash:3 6" },
  {
    name: "Own rules",
    position: "rules 20",
    rules: "# Take up to half of the heap\nposition n\nmove n - k for k in 1..n/2",
  },
];

function show() {
  const setup = fromUrl();
  const view = setup.view === "explore" ? "explore" : "play";
  cancelAll();
  leaveGame();
  toForm(setup);
  for (const part of document.querySelectorAll("[data-view]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-view") !== view);
  }
  for (const name of ["play", "explore"]) byId(`show-${name}`).ariaPressed = String(name === view);
  byId("submit").textContent = view === "play" ? "New game" : "Solve";
  (view === "play" ? startGame : explore)(setup);
}

/** @param {import("./setup.js").Setup} setup */
function go(setup) {
  if (toUrl(setup) !== location.hash) history.pushState(null, "", toUrl(setup));
  show();
}

for (const { name, ...example } of EXAMPLES) {
  const onclick = () => go({ ...DEFAULTS, view: fromUrl().view, ...example });
  byId("examples").append(element("button", { type: "button", onclick }, name));
}
for (const view of ["play", "explore"]) byId(`show-${view}`).onclick = () => go({ ...fromForm(), view });
byId("setup").onsubmit = (event) => {
  event.preventDefault();
  go(fromForm());
};
byId("rules").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) go(fromForm());
};
byId("rules").oninput = clearErrors;
byId("rules").onscroll = scrollMarks;
byId("cancel").onclick = cancelAll;
addEventListener("popstate", show);
show();
