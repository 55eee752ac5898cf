// Joins the form and the two views to the work that they share.
import { cancelAll } from "./api.js";
import { byId } from "./dom.js";
import { showExplore } from "./explore/explore.js";
import { showPlay } from "./play/play.js";
import { setUpExamples } from "./setup/examples.js";
import { openAddress, setUpForm, showForm, showView } from "./setup/form.js";
import { IS_STATIC } from "./transport.js";
import { language, switchLanguage, translateDocument } from "./words.js";
import { watch } from "./work.js";

translateDocument();
Object.assign(
  byId("language"),
  language === "zh" ? { lang: "en", textContent: "English" } : { lang: "zh-Hans", textContent: "中文" },
);
byId("language").onclick = switchLanguage;
byId("cancel").onclick = cancelAll;
byId("about-site").hidden = !IS_STATIC;
setUpForm();
setUpExamples();

watch(({ work }) => showView(work.view));
watch(showForm);
watch(showPlay);
watch(showExplore);
addEventListener("popstate", openAddress);
openAddress();
