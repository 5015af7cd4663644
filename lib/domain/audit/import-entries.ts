import { counted } from "@/lib/domain/text";

type Confirmed = { kind: string; counts: Record<string, number>; weakened: number };

export const IMPORT_ENTRIES = {
  "import.confirmed": ({ kind, counts }: Confirmed) =>
    `confirmed an import of ${kind}, with ${counted(counts.create ?? 0, "row")} to create and ${counted(counts.update ?? 0, "row")} to update`,
  "import.undone": (_: { erasesDetails: true }, records: string) => `undid an import, which removed ${records}`,
  "import.events_withdrawn": ({ eventIds }: { eventIds: string[] }) =>
    `undid an import, which withdrew ${counted(eventIds.length, "closing event")}`,
};
