"use client";
import type { ReactNode } from "react";
import { Button, LinkButton } from "@/components/ui/button";
import { PlainPage } from "@/components/ui/plain-page";

export default function ErrorPage(): ReactNode {
  return (
    <PlainPage title="Something went wrong" description="This page could not be shown. What you had saved is safe.">
      <div className="flex gap-2">
        <Button variant="primary" onClick={() => window.location.reload()}>
          Try again
        </Button>
        <LinkButton href="/">Go to Home</LinkButton>
      </div>
    </PlainPage>
  );
}
