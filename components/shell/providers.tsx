"use client";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type CSSProperties, type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { statusOf } from "@/lib/client/failures";

const TOAST_COLORS = {
  "--normal-bg": "var(--color-surface)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line)",
  fontFamily: "inherit",
} as CSSProperties;

/** A refusal would only be repeated; a lost connection or a restart may pass. */
function retry(failures: number, error: Error): boolean {
  return failures < 2 && (statusOf(error) ?? 500) >= 500;
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  // The server is often on the same network, so the browser's idea of being offline says nothing.
  const [client] = useState(
    () =>
      new QueryClient({
        defaultOptions: { queries: { retry, networkMode: "always" }, mutations: { networkMode: "always" } },
      }),
  );
  return (
    <QueryClientProvider client={client}>
      <NuqsAdapter>{children}</NuqsAdapter>
      <Toaster theme="system" position="top-center" style={TOAST_COLORS} closeButton />
    </QueryClientProvider>
  );
}
