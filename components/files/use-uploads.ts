import { useEffect, useRef, useState } from "react";
import { messageOf } from "@/lib/client/failures";
import { sendBody } from "@/lib/client/send-body";
import { useRefresh } from "@/lib/client/use-refresh";
import { checkUploadSize } from "@/lib/domain/files";

export type Upload = { key: number; file: File; sent: number; error: string | null; dismiss: () => void };
export type Uploads = { uploads: Upload[]; send: (files: File[], replaces?: string) => void };

/** Sends files one after another. Each stays in `uploads` until it has arrived, or its refusal is dismissed. */
export function useUploads(recordId: string): Uploads {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const line = useRef({ last: Promise.resolve(), count: 0 });
  const refresh = useRefresh();
  const busy = uploads.some(({ error }) => !error);

  useEffect(() => {
    if (!busy) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [busy]);

  function enqueue(file: File, replaces?: string): void {
    const key = line.current.count++;
    const stop = new AbortController();
    const update = (fields: Partial<Upload>): void =>
      setUploads((all) => all.map((each) => (each.key === key ? { ...each, ...fields } : each)));
    function dismiss(): void {
      stop.abort();
      setUploads((all) => all.filter((each) => each.key !== key));
    }
    async function transmit(): Promise<void> {
      checkUploadSize(file.size);
      const form = new FormData();
      form.set("file", file);
      const path = `/records/${recordId}/files${replaces ? `?replaces=${replaces}` : ""}`;
      await sendBody(path, form, (sent) => update({ sent }), stop.signal);
      await refresh();
    }
    setUploads((all) => [...all, { key, file, sent: 0, error: null, dismiss }]);
    line.current.last = line.current.last.then(transmit).then(dismiss, (error) => update({ error: messageOf(error) }));
  }

  return {
    uploads,
    send: (files, replaces) => {
      for (const file of files) enqueue(file, replaces);
    },
  };
}
