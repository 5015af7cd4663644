import type { ReactNode } from "react";
import { PoliciesPage } from "@/components/policies/policies-page";

export default function Page(): ReactNode {
  return <PoliciesPage />;
}
