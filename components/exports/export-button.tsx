import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { API_PREFIX } from "@/lib/contract/api-contract";
import type { ExportName } from "@/lib/contract/exports";

/** Downloads the whole of a list as CSV. `input` is what the page asks the list for. */
export function ExportButton({
  name,
  input = {},
  label = "Export",
}: {
  name: ExportName;
  input?: object;
  label?: string;
}): ReactNode {
  const filters = Object.entries(input).filter(([key, value]) => key !== "cursor" && value !== undefined);
  return (
    <a
      download
      href={`${API_PREFIX}/exports/${name}?${new URLSearchParams(filters)}`}
      title="Download every matching row as a CSV file"
      className={buttonClass()}
    >
      <Download aria-hidden className="size-4 shrink-0" />
      {label}
    </a>
  );
}
