"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Deadline } from "@/components/batches/batch-columns";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { InstantText } from "@/components/ui/dates";
import { Loaded } from "@/components/ui/states";
import { api, queries } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";

/** The notices that bind the signed-in person as a custodian. */
export function HoldNotices(): ReactNode {
  const query = useQuery(queries.holds.notices.queryOptions());
  const acknowledge = useAction((id: string) => api.holds.acknowledge({ id }), "Acknowledged.");
  return (
    <Section title="Notices to preserve records">
      <Loaded query={query}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-muted">None binds you.</p>
          ) : (
            items.map(({ id, title, notice, dueOn, acknowledgedAt }) => (
              <article key={id} className="space-y-2 rounded-lg border p-4">
                <h3 className="font-semibold">{title}</h3>
                <p className="max-w-3xl whitespace-pre-line">{notice}</p>
                {acknowledgedAt ? (
                  <p className="text-muted">
                    You acknowledged this on <InstantText value={acknowledgedAt} />. It still binds you.
                  </p>
                ) : (
                  <div className="flex flex-wrap items-center gap-3">
                    <Button variant="primary" onClick={() => acknowledge.mutate(id)}>
                      I have read this and will comply
                    </Button>
                    <span className="text-muted">
                      By <Deadline date={dueOn} />
                    </span>
                  </div>
                )}
              </article>
            ))
          )
        }
      </Loaded>
    </Section>
  );
}
