import { handleRequest } from "@/lib/api/handle-request";
import { receiveUpload } from "@/lib/api/import-files";

export const GET = handleRequest;
export const POST = receiveUpload;
