import type { ReactNode } from "react";
import { TransfersPage } from "@/components/transfers/transfers-page";

export default function Page(): ReactNode {
  return <TransfersPage />;
}
