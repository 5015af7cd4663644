// Real faults in the test's own database, each put right when the test ends.
import { onTestFinished } from "vitest";
import { transaction } from "@/lib/platform/database/client";

/** As the tables' owner, who may change the schema. */
export function asOwner(...statements) {
  return transaction({}, async (tx) => {
    await tx.$executeRaw`SET LOCAL ROLE NONE`;
    for (const statement of statements) await tx.$executeRawUnsafe(statement);
  });
}

/** Answers a function that mends the fault sooner. */
export async function breakWith(statement, mending) {
  await asOwner(statement);
  let mended: Promise<void> | undefined;
  const mend = () => {
    mended ??= asOwner(mending);
    return mended;
  };
  onTestFinished(mend);
  return mend;
}

/** Makes a table refuse new rows: all of them, or those of one organization. */
export function refuseWrites(table, organizationId) {
  const allowed = organizationId ? `organization_id <> '${organizationId}'` : "false";
  return breakWith(
    `ALTER TABLE ${table} ADD CONSTRAINT refused CHECK (${allowed}) NOT VALID`,
    `ALTER TABLE ${table} DROP CONSTRAINT refused`,
  );
}

export function refuseReads(table) {
  return breakWith(`REVOKE SELECT ON ${table} FROM pg_database_owner`, `GRANT SELECT ON ${table} TO pg_database_owner`);
}
