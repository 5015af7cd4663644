import type { ReactNode } from "react";
import { PreferencesPage } from "@/components/inbox/preferences-page";

export default function Page(): ReactNode {
  return <PreferencesPage />;
}
