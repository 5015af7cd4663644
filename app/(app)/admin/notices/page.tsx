import type { ReactNode } from "react";
import { ChannelsPage } from "@/components/notices/channels-page";

export default function Page(): ReactNode {
  return <ChannelsPage />;
}
