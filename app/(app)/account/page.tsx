import type { ReactNode } from "react";
import { AccountPage } from "@/components/account/account-page";

export default function Page(): ReactNode {
  return <AccountPage />;
}
