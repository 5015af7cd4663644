import type { ReactNode } from "react";
import { InvitationsPage } from "@/components/people/invitations-page";

export default function Page(): ReactNode {
  return <InvitationsPage />;
}
