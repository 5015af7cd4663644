import type { ReactNode } from "react";
import { NewRecordPage } from "@/components/records/record-form";

export default function Page(): ReactNode {
  return <NewRecordPage />;
}
