import type { ReactNode } from "react";
import { MyReviewsPage } from "@/components/batches/my-reviews-page";

export default function Page(): ReactNode {
  return <MyReviewsPage />;
}
