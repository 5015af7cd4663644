import type { BundleLabel } from "./bundle-format";
import type { OpenBundle } from "./open-bundle";

/** `summary` says what the bundle holds, in a sentence. `facts` go into the JSON report. */
export type KindFinding = { summary: string; problems: string[]; facts?: Record<string, unknown> };

/** Needs no database. It also runs on a bundle whose checksums fail, and what it throws is reported as a problem. */
export type KindCheck = (bundle: OpenBundle, label: BundleLabel) => Promise<KindFinding>;

/** Each kind of bundle, with its own checks beyond the signature and the checksums. */
export const BUNDLE_KINDS: Record<string, KindCheck> = {};
