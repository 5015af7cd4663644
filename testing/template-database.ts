// Migrates one database for the whole run. Each test file works on a copy of it.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { openDatabase } from "@/lib/platform/database/open";
import { administer, POSTGRES_URL, urlOfDatabase } from "./postgres";

export default async function migrateTemplate({ provide }) {
  const template = POSTGRES_URL
    ? `muniment_${randomUUID().slice(0, 8)}`
    : mkdtempSync(path.join(tmpdir(), "muniment-template-"));
  if (POSTGRES_URL) await administer(`CREATE DATABASE ${template}`);
  process.env.DATABASE_URL = POSTGRES_URL ? urlOfDatabase(template) : "";
  process.env.MUNIMENT_DATA_DIR = POSTGRES_URL ? "" : template;
  await (await openDatabase()).close();

  provide("template", template);
  return () => (POSTGRES_URL ? administer(`DROP DATABASE ${template}`) : rmSync(template, { recursive: true }));
}
