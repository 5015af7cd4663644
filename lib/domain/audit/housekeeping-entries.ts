import { formatInstant } from "@/lib/domain/calendar";

export const HOUSEKEEPING_ENTRIES = {
  "housekeeping.changed": (_: { changes: object }) => "changed the housekeeping settings",
  "housekeeping.class_changed": ({ title }: { name: string; title: string; changes: object }) =>
    `changed how long housekeeping keeps “${title}”`,
  "retention.rebuild_ordered": (_: { reason: string }) => "ordered a rebuild of every retention date",
  "backup.started": (_: object) => "started a backup",
  "backup.restored": ({ takenAt }: { takenAt: string }) =>
    `restored the backup of ${formatInstant(takenAt, "UTC")} UTC`,
  "account.erased": (_: object) => "erased the personal details of an account, as its owner had asked",
};
