import { sendTemplate } from "@/lib/api/import-files";

export const GET = sendTemplate;
