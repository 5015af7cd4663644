import { auditExport } from "./routers/audit";
import { FILE_STREAMS } from "./routers/files";
import type { StreamedOperation } from "./streamed-operation";

export const STREAMED_OPERATIONS: StreamedOperation[] = [auditExport, ...FILE_STREAMS];
