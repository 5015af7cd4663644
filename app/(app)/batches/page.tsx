import type { ReactNode } from "react";
import { BatchesPage } from "@/components/batches/batches-page";

export default function Page(): ReactNode {
  return <BatchesPage />;
}
