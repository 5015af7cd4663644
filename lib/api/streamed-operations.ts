import { auditExport } from "./routers/audit";
import { backupDownload } from "./routers/backup";
import { CERTIFICATE_STREAMS } from "./routers/certificates";
import { FILE_STREAMS } from "./routers/files";
import { IMPORT_STREAMS } from "./routers/import-files";
import { bagDownload } from "./routers/transfers";
import type { StreamedOperation } from "./streamed-operation";

export const STREAMED_OPERATIONS: StreamedOperation[] = [
  auditExport,
  backupDownload,
  bagDownload,
  ...CERTIFICATE_STREAMS,
  ...FILE_STREAMS,
  ...IMPORT_STREAMS,
];
