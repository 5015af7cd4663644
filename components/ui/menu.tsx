"use client";
import clsx from "clsx";
import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { Button } from "./button";
import { Link } from "./link";

type MenuProps = { label?: string; size?: "sm" | "md"; trigger?: ReactElement; children: ReactNode };

/** Opens from a "…" button named `label`, or from `trigger`. Keep dialogs outside it, and open them with `open`. */
export function Menu({ label = "More actions", size = "sm", trigger, children }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>
        {trigger ?? (
          <Button aria-label={label} icon={Ellipsis} size={size} variant={size === "sm" ? "ghost" : "secondary"} />
        )}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-52 overflow-y-auto p-1 outline-none"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

const ITEM = [
  "flex min-h-8 cursor-pointer items-center gap-2 rounded-md px-2 py-1 focus-visible:-outline-offset-2",
  "data-disabled:cursor-default data-disabled:opacity-50 data-highlighted:bg-subtle",
];

type ItemProps = {
  icon?: LucideIcon;
  href?: string;
  onSelect?: () => void;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
};

export function MenuItem({ icon: Icon, href, danger, children, ...rest }: ItemProps): ReactNode {
  const body = (
    <>
      {Icon && <Icon aria-hidden className="size-4 shrink-0 opacity-70" />}
      {children}
    </>
  );
  return (
    <DropdownMenu.Item asChild className={clsx(ITEM, danger && "text-danger")} {...rest}>
      {href ? <Link href={href}>{body}</Link> : <div>{body}</div>}
    </DropdownMenu.Item>
  );
}

type CheckboxProps = { checked: boolean; onChange: (checked: boolean) => void; children: ReactNode };

/** Leaves the menu open, so that several can be ticked. */
export function MenuCheckbox({ checked, onChange, children }: CheckboxProps): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      checked={checked}
      onCheckedChange={onChange}
      onSelect={(event) => event.preventDefault()}
      className={clsx(ITEM)}
    >
      <Check aria-hidden className={clsx("size-4 text-accent", !checked && "invisible")} />
      {children}
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className="truncate px-2 py-1.5 text-xs text-muted">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 border-t" />;
}
