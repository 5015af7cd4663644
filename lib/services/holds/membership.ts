import { idArray, idsOf } from "@/lib/platform/database/rows";
import { Prisma } from "@/lib/platform/generated/client";
import { recheckBatches } from "@/lib/services/batches/drop-outs";
import { LIVE } from "@/lib/services/records/record-sql";
import type { Scope, WriteScope } from "@/lib/services/scope";

/** Those of `ids` that a hold can still save, and that this one does not have yet. */
export function newcomers({ tx }: Scope, holdId: string, ids: string[]): Promise<string[]> {
  return idsOf(
    tx,
    Prisma.sql`SELECT s.record_id AS id FROM retention_states s WHERE s.record_id = ANY(${ids}::uuid[]) AND ${LIVE}
      EXCEPT SELECT record_id FROM hold_members
      WHERE hold_id = ${holdId}::uuid AND removed_in IS NULL AND record_id = ANY(${ids}::uuid[])`,
  );
}

export function membersOf({ tx }: Scope, holdId: string): Promise<string[]> {
  return idsOf(
    tx,
    Prisma.sql`SELECT record_id AS id FROM hold_members WHERE hold_id = ${holdId}::uuid AND removed_in IS NULL`,
  );
}

/** `sequence` is the audit entry that says who added them, when and why. */
export async function addMembers(scope: WriteScope, holdId: string, ids: string[], sequence: number): Promise<void> {
  const { tx } = scope;
  await tx.$executeRaw`
    INSERT INTO hold_members (hold_id, record_id, added_in) SELECT ${holdId}::uuid, unnest(${idArray(ids)}), ${sequence}::int`;
  // They stop being due, so they are announced again once their last hold is released.
  await tx.$executeRaw`
    UPDATE retention_states SET digest_id = NULL, check_in_digest_id = NULL
    WHERE record_id = ANY(${ids}::uuid[]) AND (digest_id IS NOT NULL OR check_in_digest_id IS NOT NULL)`;
  await recheckBatches(scope, { recordIds: ids });
}
