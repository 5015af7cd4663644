import type { ReactNode } from "react";
import { AuditPage } from "@/components/audit/audit-page";

export default function Page(): ReactNode {
  return <AuditPage />;
}
