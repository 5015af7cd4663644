import type { ReactNode } from "react";
import { EventTypesPage } from "@/components/events/event-types-page";

export default function Page(): ReactNode {
  return <EventTypesPage />;
}
