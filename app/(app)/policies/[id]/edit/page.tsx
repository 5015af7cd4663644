import type { ReactNode } from "react";
import { EditPolicyPage } from "@/components/policies/policy-form";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <EditPolicyPage id={(await params).id} />;
}
