import { build, install } from "./steps.js";

await install();
await build();
// In this process, so that a signal sent to `npm start` reaches the server.
process.argv.splice(2, 0, "serve");
await import(new URL("../bin/muniment.js", import.meta.url).href);
