import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";

export default function AppLayout({ children }: { children: ReactNode }): ReactNode {
  return <Shell>{children}</Shell>;
}
