import type { ReactNode } from "react";
import { PeoplePage } from "@/components/people/people-page";

export default function Page(): ReactNode {
  return <PeoplePage />;
}
