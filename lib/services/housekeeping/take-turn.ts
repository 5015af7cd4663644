import type { WriteScope } from "@/lib/services/scope";
import { countRemoval } from "./removal-counts";
import { limitsAt, type ResolvedClass } from "./resolve-class";

export const LONGEST_TURN = 1000;

/** Lets one class remove some rows, and counts them in the same transaction. */
export async function takeTurn(scope: WriteScope, resolved: ResolvedClass, most: number, asOf: Date): Promise<number> {
  const { retentionClass } = resolved;
  const removed = await retentionClass.remove(scope, limitsAt(asOf, resolved), most);
  if (!Number.isInteger(removed) || removed < 0 || removed > most)
    throw new Error(`The class answered “${removed}” for a turn of at most ${most} rows, so its turn was undone.`);
  if (removed > 0) await countRemoval(scope, retentionClass.name, removed);
  return removed;
}
