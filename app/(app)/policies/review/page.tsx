import type { ReactNode } from "react";
import { ReviewPage } from "@/components/wording/review-page";

export default function Page(): ReactNode {
  return <ReviewPage />;
}
