import type { Check } from "@/lib/contract/housekeeping";
import { causeOf } from "@/lib/domain/errors";

/** What a check found. It is unhealthy exactly when there is something to do. */
export type Finding = { detail: string; remedy?: string };

export async function measure(name: string, title: string, look: () => Promise<Finding>): Promise<Check> {
  const { detail, remedy = null } = await look().catch(
    (error: unknown): Finding => ({
      detail: `This could not be measured. ${causeOf(error)}`,
      remedy: "Put that cause right, then check again.",
    }),
  );
  return { name, title, status: remedy ? "unhealthy" : "healthy", detail, remedy };
}
