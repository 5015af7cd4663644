import { shared } from "./shared";

/** The folder that holds package.json. The command sets it, since a bundle's own location says nothing. */
export const packageRoot: { path: string } = shared("package-root", () => ({ path: process.cwd() }));
