import { readdirSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "@/lib/platform/package-root";

export function migrationsFolder(): string {
  return path.join(packageRoot.path, "prisma", "migrations");
}

/** The migrations that this build knows, named as the `migrations` table names them. */
export function knownMigrations(): string[] {
  return readdirSync(migrationsFolder()).map((file) => path.parse(file).name);
}
