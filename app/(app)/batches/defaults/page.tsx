import type { ReactNode } from "react";
import { ReviewDefaultsPage } from "@/components/batches/review-defaults-page";

export default function Page(): ReactNode {
  return <ReviewDefaultsPage />;
}
