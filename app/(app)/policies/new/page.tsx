import type { ReactNode } from "react";
import { NewPolicyPage } from "@/components/policies/policy-form";

export default function Page(): ReactNode {
  return <NewPolicyPage />;
}
