import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/button";
import { PlainPage } from "@/components/ui/plain-page";

export default function NotFoundPage(): ReactNode {
  return (
    <PlainPage title="Page not found" description="If you typed or pasted the address, check that it is complete.">
      <LinkButton href="/" variant="primary">
        Go to Home
      </LinkButton>
    </PlainPage>
  );
}
