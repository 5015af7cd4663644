import { sendRefusedRows } from "@/lib/api/import-files";

export const GET = sendRefusedRows;
