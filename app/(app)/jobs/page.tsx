import type { ReactNode } from "react";
import { JobsPage } from "@/components/jobs/jobs-page";

export default function Page(): ReactNode {
  return <JobsPage />;
}
