import { counted } from "@/lib/domain/text";

type Named = { name: string };

export const NOTICE_ENTRIES = {
  "channel.created": ({ name }: Named & { type: string; kinds: string[] }) => `added the channel “${name}”`,
  "channel.changed": ({ name }: Named & { changes: object; newAddress: boolean }) => `changed the channel “${name}”`,
  "channel.secret_replaced": ({ name }: Named) => `replaced the signing secret of the channel “${name}”`,
  "channel.deleted": ({ name }: Named) => `deleted the channel “${name}”`,
  "notices.settings_changed": (_: { changes: object }) => "changed how notices are sent",
  "notices.sent_again": ({ count }: { count: number }) => `sent ${counted(count, "dead letter")} again`,
};
