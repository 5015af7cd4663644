// biome-ignore lint/style/noRestrictedImports: this is the one wrapper.
import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Pages are rendered for each request, so prefetching would cost a request for every link on screen and save none. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
