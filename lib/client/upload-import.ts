import { API_PREFIX } from "@/lib/contract/api-contract";
import { checkFileSize } from "@/lib/domain/imports/file-sizes";
import type { ImportKind } from "@/lib/domain/imports/kinds";
import { problemError } from "./api";

/** Sends a file, and answers its import's id. Unlike fetch, XMLHttpRequest reports how much has gone. */
export function uploadImport(kind: ImportKind, file: File, onProgress: (bytes: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    // A browser shows no answer that comes before it has sent the whole body.
    checkFileSize(file.size, file.name);
    const request = new XMLHttpRequest();
    request.open("POST", `${API_PREFIX}/imports?${new URLSearchParams({ kind, fileName: file.name })}`);
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      if (request.status === 202) resolve(request.response.id);
      else
        reject(
          problemError(request.response) ??
            new Error("The file could not be sent. Check your connection and try again."),
        );
    };
    request.send(file);
  });
}
