import type { ReactNode } from "react";
import { TrashPage } from "@/components/disposition/trash-page";

export default function Page(): ReactNode {
  return <TrashPage />;
}
