import { build, bundle, install } from "./steps.js";

await install();
await build();
await bundle("bench/main.ts", "dist/bench.js");
await import(new URL("../dist/bench.js", import.meta.url).href);
