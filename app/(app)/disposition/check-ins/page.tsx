import type { ReactNode } from "react";
import { CheckInsPage } from "@/components/disposition/check-ins-page";

export default function Page(): ReactNode {
  return <CheckInsPage />;
}
