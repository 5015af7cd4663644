import type { ReactNode } from "react";
import { AddRecordsPage } from "@/components/holds/add-records-page";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <AddRecordsPage id={(await params).id} />;
}
