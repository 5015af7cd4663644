"use client";
import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "./button";
import { type Option, Select } from "./select";
import type { ListControls } from "./use-list-state";

const TYPING_PAUSE_MS = 250;

type Filter = { list: ListControls; name: string; label: string };

/** The row above a grid. `actions` go at its far end. */
export function FilterBar(props: { list?: ListControls; actions?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {props.children}
      {props.list?.filtered && (
        <Button variant="ghost" onClick={props.list.clear}>
          Clear filters
        </Button>
      )}
      {props.actions && <div className="flex flex-wrap items-center gap-2 sm:ml-auto">{props.actions}</div>}
    </div>
  );
}

export function SearchBox({ list, name = "q", label }: Omit<Filter, "name"> & { name?: string }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const search = useEffectEvent((text: string) => {
    list.set({ [name]: text.trim() && text });
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => search(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className="relative w-full sm:w-64">
      <Search aria-hidden className="pointer-events-none absolute top-2.5 left-2.5 size-4 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className="control pl-8"
        value={typed ?? list.values[name] ?? ""}
        onChange={({ target }) => setTyped(target.value)}
      />
    </div>
  );
}

/** `any` names the choice of no filter, by default "Any status" for the label "Status". */
export function SelectFilter({
  list,
  name,
  label,
  options,
  any,
}: Filter & { options: readonly Option[]; any?: string }): ReactNode {
  return (
    <Select
      aria-label={label}
      className="max-w-52"
      placeholder={any ?? `Any ${label.toLowerCase()}`}
      options={options}
      value={list.values[name] ?? ""}
      onChange={({ target }) => list.set({ [name]: target.value })}
    />
  );
}

/** Shows a filter that has no control on screen, such as one that came with a link, and removes it. */
export function FilterChip({ list, name, label }: Filter): ReactNode {
  if (!list.values[name]) return null;
  return (
    <button
      type="button"
      aria-label={`Remove filter: ${label}`}
      className="inline-flex h-7 max-w-full items-center gap-1 rounded-full bg-accent-soft pr-2 pl-3 text-[13px] font-medium text-accent"
      onClick={() => list.set({ [name]: null })}
    >
      <span className="truncate">{label}</span>
      <X aria-hidden className="size-3.5 shrink-0" />
    </button>
  );
}

export function DateFilter({ list, name, label }: Filter): ReactNode {
  // A year that is still being typed, such as 0020, stays in the field and out of the filter.
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <label className="flex items-center gap-1.5 text-muted">
      {label}
      <input
        type="date"
        max="9999-12-31"
        className="control w-auto text-ink"
        value={typed ?? list.values[name] ?? ""}
        onBlur={() => setTyped(null)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (!value.startsWith("0")) list.set({ [name]: value });
        }}
      />
    </label>
  );
}
