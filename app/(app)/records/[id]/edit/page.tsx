import type { ReactNode } from "react";
import { EditRecordPage } from "@/components/records/record-form";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <EditRecordPage id={(await params).id} />;
}
