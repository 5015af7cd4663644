import type { ReactNode } from "react";
import { LimitsPage } from "@/components/notices/limits-page";

export default function Page(): ReactNode {
  return <LimitsPage />;
}
