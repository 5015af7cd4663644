import "@fontsource-variable/inter";
import "./globals.css";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";

// Each page carries a nonce of its own.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
