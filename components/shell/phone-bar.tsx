"use client";
import { MenuIcon, Search, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Logo } from "@/components/ui/plain-page";
import { Sidebar } from "./sidebar";

/** On a narrow screen the sidebar is a drawer. */
export function PhoneBar({ onSearch }: { onSearch: () => void }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <header className="sticky top-0 z-30 flex h-12 items-center gap-1 border-b bg-canvas px-1.5 lg:hidden print:hidden">
      <Dialog.Root open={open} onOpenChange={setOpen}>
        <Dialog.Trigger asChild>
          <Button aria-label="Open menu" icon={MenuIcon} variant="ghost" />
        </Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay className="fixed inset-0 z-40 bg-black/45" />
          <Dialog.Content aria-describedby={undefined} className="fixed inset-y-0 left-0 z-40 w-72 border-r bg-canvas">
            <Dialog.Title className="sr-only">Menu</Dialog.Title>
            <Dialog.Close asChild>
              <Button aria-label="Close menu" icon={X} variant="ghost" className="absolute top-3.5 right-2" />
            </Dialog.Close>
            <Sidebar onNavigate={() => setOpen(false)} />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <Logo />
      <Button aria-label="Search" icon={Search} variant="ghost" className="ml-auto" onClick={onSearch} />
    </header>
  );
}
