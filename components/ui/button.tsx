import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-xs hover:bg-accent/90",
  secondary: "border border-control/45 bg-surface text-ink shadow-xs hover:bg-subtle",
  ghost: "text-muted hover:bg-subtle hover:text-ink",
  danger: "bg-danger text-on-accent shadow-xs hover:bg-danger/90",
};

type Look = { variant?: keyof typeof VARIANTS; size?: "sm" | "md"; icon?: LucideIcon };

export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors",
    "disabled:opacity-50 aria-disabled:opacity-60",
    size === "sm" ? "h-7 min-w-7 px-2 text-[13px]" : "h-9 min-w-9 px-3",
    VARIANTS[variant],
  );
}

type ButtonProps = ComponentProps<"button"> & Look & { busy?: boolean };

/** With an icon and no children, give it an `aria-label`. */
export function Button({ variant, size, icon, busy, className, children, onClick, ...rest }: ButtonProps): ReactNode {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      // A disabled button would drop the keyboard's focus.
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
    >
      {Icon && <Icon aria-hidden className={clsx("size-4 shrink-0", busy && "motion-safe:animate-spin")} />}
      {children}
    </button>
  );
}

type LinkButtonProps = ComponentProps<typeof Link> & Look;

export function LinkButton({ variant, size, icon: Icon, className, children, ...rest }: LinkButtonProps): ReactNode {
  return (
    <Link className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon aria-hidden className="size-4 shrink-0" />}
      {children}
    </Link>
  );
}
