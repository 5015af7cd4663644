"use client";
import { type ReactNode, useState } from "react";
import { inputOf, type PolicyValues, valuesOf } from "@/components/policies/policy-values";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField, TextField } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { api } from "@/lib/client/api";
import type { Policy, PolicySplit } from "@/lib/contract/policies";
import { invalidField } from "@/lib/domain/errors";
import { counted } from "@/lib/domain/text";
import { readTypedTerms, wordingByMedium } from "@/lib/domain/wording/suggestions";
import { TermsFields, termValues } from "./terms-fields";

const HALVES = {
  physical: { name: "paper", suffix: "P" },
  electronic: { name: "electronic", suffix: "E" },
};

type Values = PolicyValues & { confirmShortening?: boolean };
type Props = { policy: Policy; onClose: () => void; onSplit: () => void };

function halfOf(values: Values): PolicySplit["physical"] {
  const { code, title, action, permanent, rule, checkInInterval } = inputOf(values);
  return { code, title, action, permanent, rule, checkInInterval };
}

/** Asks for the paper rule and then the electronic one, and makes a policy of each. */
export function SplitDialog({ policy, onClose, onSplit }: Props): ReactNode {
  const [medium, setMedium] = useState<keyof typeof HALVES>("physical");
  const [paper, setPaper] = useState<Values | null>(null);
  const first = medium === "physical";
  const { name, suffix } = HALVES[medium];
  const text = wordingByMedium(policy.wording ?? "")?.[medium] ?? "";
  const fresh: Values = {
    ...valuesOf(policy),
    ...termValues(policy, readTypedTerms(text)),
    code: `${policy.code}-${suffix}`,
    title: `${policy.title} (${name})`,
    draft: false,
  };

  async function submit(values: Values): Promise<void> {
    if (values.keeping === "undecided")
      throw invalidField("keeping", "Settle the rule for both media, or split it later.");
    if (first || !paper) {
      setPaper(values);
      return setMedium("electronic");
    }
    await api.policies.split({
      id: policy.id,
      version: policy.version,
      physical: halfOf(paper),
      electronic: halfOf(values),
      reason: "Settled the imported wording.",
      confirmShortening: values.confirmShortening,
    });
    onSplit();
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={`Split ${policy.code}: ${name} records (${first ? 1 : 2} of 2)`}
    >
      <Form
        key={medium}
        defaultValues={(first && paper) || fresh}
        onSubmit={submit}
        success={first ? undefined : `${policy.code} is now two policies.`}
        submitLabel={first ? "Next: electronic records" : "Split the policy"}
        actions={<Button onClick={first ? onClose : () => setMedium("physical")}>{first ? "Cancel" : "Back"}</Button>}
      >
        <blockquote className="border-l-2 border-accent pl-3 whitespace-pre-line wrap-anywhere">
          {policy.wording}
        </blockquote>
        <div className="grid gap-4 sm:grid-cols-[12rem_1fr]">
          <TextField name="code" label="Code" />
          <TextField name="title" label="Title" />
        </div>
        <TermsFields policy={policy} initialText={first && paper ? "" : text} />
        {!first && (
          <Callout>
            <p>
              {policy.code} will be retired.
              {policy.recordCount > 0 &&
                ` Its ${counted(policy.recordCount, "record")} will move to the new policies by medium, and may fall due.`}
            </p>
            {policy.recordCount > 0 && (policy.permanent || policy.version > 1) && (
              <CheckboxField name="confirmShortening" label="I confirm this even where it keeps records less long" />
            )}
          </Callout>
        )}
      </Form>
    </Dialog>
  );
}
