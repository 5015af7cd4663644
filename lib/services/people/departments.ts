import type { Actor } from "@/lib/services/actor";
import { read } from "@/lib/services/scope";

export function listDepartments(actor: Actor): Promise<{ items: { id: string; name: string }[] }> {
  return read(actor, "membership", async ({ tx }) => ({
    items: await tx.department.findMany({ orderBy: { nameKey: "asc" } }),
  }));
}
