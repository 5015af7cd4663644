import { generate } from "./steps.js";

generate();
