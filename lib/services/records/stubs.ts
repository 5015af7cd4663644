import { loadBasis, retentionOf } from "@/lib/services/retention/basis";
import { statesOf } from "@/lib/services/retention/stored-states";
import type { WriteScope } from "@/lib/services/scope";
import { indexWords, TOUCHED } from "./write-records";

/** Erases what describes these records. A stub keeps its reference, title, department, policy, dates and their working. */
export async function reduceToStubs(scope: WriteScope, ids: string[]): Promise<void> {
  for await (const records of statesOf(scope, ids)) {
    const basis = await loadBasis(scope, records);
    const workings = records.map((record) => ({ id: record.id, clauses: retentionOf(basis, record).clauses }));
    const stubs = await scope.tx.$queryRaw<{ id: string; reference: string; title: string }[]>`
      UPDATE records r SET description = NULL, box = NULL, box_key = NULL, location = NULL, volume = NULL, custom_fields = '{}',
        subject_key = NULL, subject_match = reference_key, final_clauses = n.clauses, ${TOUCHED}
      FROM json_to_recordset(${JSON.stringify(workings)}::json) AS n(id uuid, clauses jsonb)
      WHERE r.id = n.id AND r.id = ANY(${records.map(({ id }) => id)}::uuid[]) RETURNING r.id, r.reference, r.title`;
    await indexWords(scope, stubs);
  }
}
