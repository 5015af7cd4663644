import type { ReactNode } from "react";
import { EventsPage } from "@/components/events/events-page";

export default function Page(): ReactNode {
  return <EventsPage />;
}
