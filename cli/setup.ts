import type { Command } from "commander";

export function addSetupCommands(_program: Command): void {}

/** Prints a one-time link to the set-up page while there is no organization. */
export async function offerSetup(): Promise<void> {}
