"use client";
import { useQuery } from "@tanstack/react-query";
import { Circle, CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { queries } from "@/lib/client/api";

/** Shown to a records manager until the organization has a schedule and a register. */
export function FirstSteps(): ReactNode {
  const policies = useQuery(queries.policies.list.queryOptions({ input: { limit: 1 } })).data;
  const records = useQuery(queries.records.list.queryOptions({ input: { limit: 1 } })).data;
  if (!policies || !records || (policies.total > 0 && records.total > 0)) return null;
  const steps = [
    {
      done: policies.total > 0,
      href: "/policies",
      label: "Enter your retention schedule",
      hint: "Import the spreadsheet that you have, or add series one by one.",
    },
    {
      done: records.total > 0,
      href: "/records",
      label: "File your records",
      hint: "Import a box list or a register. Each record gets its date from its policy.",
    },
  ];
  return (
    <Card title="First steps" description="After these, a daily digest tells you what has fallen due.">
      <ol className="space-y-3">
        {steps.map(({ done, href, label, hint }) => (
          <li key={href} className="flex gap-2.5">
            {done ? (
              <CircleCheck role="img" aria-label="Done" className="size-5 shrink-0 text-success" />
            ) : (
              <Circle aria-hidden className="size-5 shrink-0 text-control" />
            )}
            <div>
              <Link href={href} className="link font-medium">
                {label}
              </Link>
              <p className="text-muted">{hint}</p>
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
