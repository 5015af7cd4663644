import type { RecordView } from "@/lib/contract/records";
import { Refusal } from "@/lib/domain/errors";
import { fileBlocker } from "@/lib/domain/files";
import { can } from "@/lib/domain/permissions";
import type { Scope } from "@/lib/services/scope";

export async function requireChangeable(
  { tx, actor }: Scope,
  record: RecordView,
  change: Parameters<typeof fileBlocker>[1],
): Promise<void> {
  // Someone can read every record, and yet file only for their own departments.
  const own = { id: record.id, departmentId: { in: actor.departmentIds } };
  if (!can(actor, "records.write") && (await tx.recordRow.count({ where: own })) === 0) {
    throw new Refusal("forbidden", "You can change the files only of your own departments’ records.");
  }
  const blocker = fileBlocker(record, change);
  if (blocker) throw new Refusal(blocker.code, `The files of ${record.reference} were not changed. ${blocker.detail}`);
}
