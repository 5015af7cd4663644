import { statSync } from "node:fs";
import type { Command } from "commander";
import { Refusal } from "@/lib/domain/errors";
import { counted } from "@/lib/domain/text";
import { type OpenZip, withZip } from "@/lib/platform/zip/read-zip";
import { checkBackup } from "@/lib/services/backup/check-backup";
import { chooseSecret, restoreBackup } from "@/lib/services/backup/restore-backup";
import { describeBackup, missingFiles } from "./backup";
import { printLine } from "./output";
import { openForCommand } from "./with-database";

type Flags = { check?: boolean; newSecret?: boolean };

async function restoreFrom(zip: OpenZip, { check, newSecret = false }: Flags): Promise<void> {
  const label = await checkBackup(zip);
  const contents = `${describeBackup(label)}, as of ${label.takenAt}`;
  for (const { text } of missingFiles(label)) console.error(text);
  if (check) return console.log(`The backup is whole. It holds ${contents}.`);

  const secret = chooseSecret(zip, label, newSecret);
  const database = await openForCommand({ whileServing: "Stop it first.", migrate: false });
  const { stoppedPurges, unknownTables } = await restoreBackup(database, zip, label, secret).finally(database.close);
  console.log(`Restored ${contents}. Holds placed since then must be placed again.`);
  if (stoppedPurges > 0) console.log(`Stopped ${counted(stoppedPurges, "purge")} that had not ended.`);
  if (secret === "new") console.log("Each organization has a new signing key. Enter its notice channels again.");
  for (const name of unknownTables) printLine({ text: `${name} was left out: there is no such table.`, failed: true });
}

async function restore(file: string, flags: Flags): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Refusal("not_found", `There is no file ${file}.`);
  await withZip(file, (zip) => restoreFrom(zip, flags));
}

export function addRestoreCommand(program: Command): void {
  program
    .command("restore")
    .description("fill an empty deployment, embedded or PostgreSQL, from a backup")
    .argument("<file>", "the zip file that “backup” wrote")
    .option("--check", "only check that the archive is whole")
    .option("--new-secret", "go on without the original secret, with new signing keys")
    .action(restore);
}
