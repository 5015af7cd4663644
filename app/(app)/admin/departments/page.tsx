import type { ReactNode } from "react";
import { DepartmentsPage } from "@/components/people/departments-page";

export default function Page(): ReactNode {
  return <DepartmentsPage />;
}
