import type { Column } from "@/lib/domain/imports/mapping";
import { Prisma } from "@/lib/platform/generated/client";
import type { WriteScope } from "@/lib/services/scope";
import { isRunning, type StoredImport, saveImport } from "./import-state";
import { countOutcomes } from "./staged-rows";

const ERASED = "This row named a record that has since been destroyed, so its cells were erased.";

function folded(text: string): Prisma.Sql {
  return Prisma.raw(String.raw`lower(btrim(regexp_replace(normalize(${text}, NFKC), '\s+', ' ', 'g')))`);
}

/** Until a preview has settled the mapping, and in a row whose cells have slipped, any cell may be the reference. */
function namesRecord({ columns, mapping, preview }: StoredImport, recordIds: string[]): Prisma.Sql {
  const column = preview ? columns.findIndex(({ heading }) => heading === mapping?.columns.reference) : -1;
  const references = Prisma.sql`
    SELECT unnest(ARRAY[reference_key, ${folded("reference")}]) FROM records WHERE id = ANY(${recordIds}::uuid[])`;
  return Prisma.sql`number IN (
    SELECT number FROM staged, jsonb_array_elements_text(CASE WHEN fault IS NULL AND ${column}::int >= 0
      THEN jsonb_build_array(cells->${column}::int) ELSE cells END) cell
    WHERE ${folded("cell")} IN (${references}))`;
}

function withoutSamples({ heading, evidence }: Column): Column {
  return { heading, samples: [], evidence: Object.fromEntries(Object.keys(evidence).map((kind) => [kind, "a date"])) };
}

/** What cannot be traced to one record goes at any purge: the file itself once read, and a confirmed import's fixed values. */
async function eraseUnattributed(scope: WriteScope, stored: StoredImport): Promise<void> {
  const { id, status, sheet, mapping, confirmedAt } = stored;
  if (confirmedAt && mapping && Object.keys(mapping.fixed).length > 0)
    await saveImport(scope, id, { mapping: { ...mapping, fixed: {} } });
  if (status === "uploading" || (status === "reading" && (await isRunning(scope, stored)))) return;
  const { count } = await scope.tx.importPiece.deleteMany({ where: { importId: id } });
  if (count > 0) await saveImport(scope, id, { sheets: sheet ? [sheet] : [] });
}

/** Erases the staged rows that name these records, which are being destroyed. Each stays as a refused row that says so. */
export async function eraseStagedRows(scope: WriteScope, recordIds: string[]): Promise<void> {
  const { tx } = scope;
  for (const stored of (await tx.import.findMany({ where: { kind: "records" } })) as StoredImport[]) {
    const { id, status, preview } = stored;
    await eraseUnattributed(scope, stored);
    const erased = await tx.$executeRaw`
      WITH staged AS (SELECT number, cells, fault FROM import_rows WHERE import_id = ${id}::uuid)
      UPDATE import_rows SET cells = '[]', fault = ${ERASED}, messages = ${JSON.stringify([{ message: ERASED }])}::jsonb,
        outcome = CASE WHEN outcome = 'skipped' THEN outcome ELSE 'refused' END,
        key = NULL, digest = NULL, value = NULL, changes = NULL, impact = NULL, names = NULL
      WHERE import_id = ${id}::uuid AND ${namesRecord(stored, recordIds)}`;
    if (erased === 0) continue;
    const recounted = status === "checked" && preview && { ...preview, counts: await countOutcomes(scope, id) };
    await saveImport(scope, id, { columns: stored.columns.map(withoutSamples), preview: recounted || undefined });
  }
}
