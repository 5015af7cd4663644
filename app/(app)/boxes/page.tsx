import type { ReactNode } from "react";
import { BoxesPage } from "@/components/boxes/boxes-page";

export default function Page(): ReactNode {
  return <BoxesPage />;
}
