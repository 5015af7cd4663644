import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { API_PREFIX } from "@/lib/contract/api-contract";

export function DownloadLink({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return (
    <a href={`${API_PREFIX}${path}`} download className={buttonClass()}>
      <Download aria-hidden className="size-4 shrink-0" />
      {children}
    </a>
  );
}
