import type { ReactNode } from "react";
import { KeysPage } from "@/components/audit/keys-page";

export default function Page(): ReactNode {
  return <KeysPage />;
}
