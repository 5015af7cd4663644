"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { PrintButton } from "@/components/ui/print-button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { allPages } from "@/lib/client/all-pages";
import { api } from "@/lib/client/api";
import { useMe } from "@/lib/client/use-me";
import type { Policy } from "@/lib/contract/policies";
import { formatDate, formatYearEnd } from "@/lib/domain/calendar";
import { counted } from "@/lib/domain/text";

function Series({ policy }: { policy: Policy }): ReactNode {
  return (
    <li className="grid break-inside-avoid gap-x-5 gap-y-1 py-3 sm:grid-cols-[7rem_1fr_1fr] print:grid-cols-[6rem_1fr_1fr]">
      <p className="min-w-0 font-semibold">{policy.code}</p>
      <div className="min-w-0">
        <h2 className="font-semibold">{policy.title}</h2>
        <p className="whitespace-pre-line text-muted">{policy.description}</p>
      </div>
      <div className="min-w-0">
        <p>{policy.sentence}</p>
        <p className="text-[13px] text-muted">{[policy.authority, policy.citation].filter(Boolean).join(", ")}</p>
      </div>
    </li>
  );
}

/** The active policies, set out as staff are given them. */
export function SchedulePage(): ReactNode {
  const { organization, today } = useMe();
  const query = useQuery({
    queryKey: ["schedule"],
    queryFn: () => allPages((paging) => api.policies.list({ status: "active", ...paging })),
  });
  return (
    <Loaded page query={query}>
      {(policies) => (
        <>
          <PageHeader
            back={{ href: "/policies", label: "Policies" }}
            title={`${organization.name}: retention schedule`}
            description={`${counted(policies.length, "series", "series")} in force on ${formatDate(today)}. The fiscal year ends on ${formatYearEnd(organization.fiscalYearEnd)}. A record under a legal hold is kept whatever this schedule says.`}
            actions={<PrintButton />}
          />
          {policies.length === 0 && <EmptyState title="No policy is active yet" />}
          <ol className="divide-y border-y empty:hidden">
            {policies.map((policy) => (
              <Series key={policy.id} policy={policy} />
            ))}
          </ol>
        </>
      )}
    </Loaded>
  );
}
