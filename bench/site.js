// Sends a request twice to the static site's engine in a new Chromium: node site.js FOLDER ROUTE BODY
import { openEngine } from "../tests/web/site.js";

const [folder, route, body] = process.argv.slice(2);
const engine = await openEngine(folder);
try {
  const load = await engine.send("api/solve", { position: "nim 1" });
  const first = await engine.send(route, JSON.parse(body));
  const again = await engine.send(route, JSON.parse(body));
  console.log(JSON.stringify({ load, first, again }));
} finally {
  await engine.close();
}
