"use client";
import clsx from "clsx";
import { Search } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Logo } from "@/components/ui/plain-page";
import { useMe } from "@/lib/client/use-me";
import { useUnreadCount } from "@/lib/client/use-unread-count";
import { can } from "@/lib/domain/permissions";
import { formatCount } from "@/lib/domain/text";
import { AccountMenu } from "./account-menu";
import { type Destination, NAVIGATION } from "./navigation";

function UnreadCount(): ReactNode {
  const count = useUnreadCount();
  if (count === 0) return null;
  return (
    <span className="ml-auto rounded-full bg-accent px-1.5 text-xs/5 font-semibold text-on-accent tabular-nums">
      {formatCount(count)} <span className="sr-only">unread</span>
    </span>
  );
}

/** A section's pages unfold at the foot of the list, which a short window would hide. */
function reveal(pages: HTMLElement | null): void {
  pages?.closest("nav")?.scrollTo({ top: pages.offsetTop });
}

function Links({ destinations, onNavigate }: { destinations: Destination[]; onNavigate?: () => void }): ReactNode {
  const me = useMe();
  const pathname = usePathname();
  return (
    <ul className="space-y-0.5">
      {destinations
        .filter(({ needs }) => can(me, needs))
        .map(({ href, label, icon: Icon, pages }) => {
          const within = pathname === href || pathname.startsWith(`${href}/`);
          const current = within && !pages;
          return (
            <li key={href} className="space-y-0.5">
              <Link
                href={pages?.[0]?.href ?? href}
                aria-current={current ? "page" : undefined}
                onClick={onNavigate}
                className={clsx(
                  "flex h-8 items-center gap-2.5 rounded-md px-2 font-medium max-lg:h-10",
                  current ? "bg-line/80 text-ink" : "text-muted hover:bg-line/40 hover:text-ink",
                  !Icon && "pl-8.5",
                )}
              >
                {Icon && <Icon aria-hidden className={clsx("size-4", within && "text-accent")} />}
                {label} {href === "/inbox" && <UnreadCount />}
              </Link>
              {within && pages && (
                <div ref={reveal}>
                  <Links destinations={pages} onNavigate={onNavigate} />
                </div>
              )}
            </li>
          );
        })}
    </ul>
  );
}

export function Sidebar({ onNavigate, onSearch }: { onNavigate?: () => void; onSearch?: () => void }): ReactNode {
  return (
    <div className="flex h-full flex-col gap-2 p-2">
      <div className="flex h-12 items-center px-2">
        <Logo />
      </div>
      {onSearch && (
        <button
          type="button"
          aria-keyshortcuts="Control+K Meta+K"
          onClick={onSearch}
          className="mx-1 flex h-8 shrink-0 items-center gap-2.5 rounded-md border bg-surface px-2 text-muted hover:text-ink"
        >
          <Search aria-hidden className="size-4" />
          Search
          <kbd aria-hidden className="ml-auto font-sans text-xs">
            {navigator.platform.startsWith("Mac") ? "⌘K" : "Ctrl K"}
          </kbd>
        </button>
      )}
      <nav aria-label="Main" className="flex-1 overflow-y-auto p-1">
        <Links destinations={NAVIGATION} onNavigate={onNavigate} />
      </nav>
      <AccountMenu onNavigate={onNavigate} />
    </div>
  );
}
