import type { ReactNode } from "react";
import { PositionsPage } from "@/components/people/positions-page";

export default function Page(): ReactNode {
  return <PositionsPage />;
}
