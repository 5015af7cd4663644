import type { ReactNode } from "react";
import { FallbacksPage } from "@/components/notices/fallbacks-page";

export default function Page(): ReactNode {
  return <FallbacksPage />;
}
