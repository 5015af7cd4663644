type Named = { name: string };
type Stage = Named & { stage: string };

export const REVIEW_ENTRIES = {
  "review_defaults.changed": (_: { stages: object; reviewers: object }) => "changed the defaults for reviews",
  "batch.created": ({ name }: Named & { stages: object }, records: string) =>
    `proposed ${records} for disposal in the batch “${name}”`,
  "batch.approved": ({ name, stage }: Stage, records: string) =>
    `approved ${records} in the batch “${name}”, at the stage “${stage}”`,
  "batch.sent_back": ({ name, stage }: Stage) => `sent the batch “${name}” back, at the stage “${stage}”`,
  "batch.resubmitted": ({ name }: Named) => `sent the batch “${name}” for review again`,
  "batch.reassigned": ({ name, stage, reviewers }: Stage & { reviewers: string[]; dueOn: string }) =>
    `gave the stage “${stage}” of the batch “${name}” to ${new Intl.ListFormat("en-GB").format(reviewers)}`,
  "batch.excepted": ({ name }: Named & { exception: string }, records: string) =>
    `made an exception of ${records} in the batch “${name}”`,
  "batch.records_dropped": ({ name }: Named & { cause: string }, records: string) =>
    `took ${records} out of the batch “${name}”`,
  "batch.canceled": ({ name }: Named) => `canceled the batch “${name}”`,
  "box.saved": ({ number }: { number: string; changes: object }) => `saved the box ${number}`,
  "box.deleted": ({ number }: { number: string }) => `deleted the empty box ${number}`,
};
