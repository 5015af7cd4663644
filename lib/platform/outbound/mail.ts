import { createTransport } from "nodemailer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import { causeOf } from "@/lib/domain/errors";
import type { MailContent } from "@/lib/domain/notices/render";
import { config } from "@/lib/platform/config";
import type { Outcome } from "./outcome";

export type Mail = MailContent & { id: string; to: string; senderName: string };

const PATIENCE = { dnsTimeout: 10_000, connectionTimeout: 10_000, greetingTimeout: 15_000, socketTimeout: 30_000 };

export async function sendMail({ id, to, senderName, subject, ...content }: Mail): Promise<Outcome> {
  const { mail } = config();
  if (!mail) return { result: "deferred", reason: "MUNIMENT_SMTP_URL is not set for the process that sends." };
  const transport = createTransport({ url: mail.url, ...PATIENCE });
  try {
    const { response } = await transport.sendMail({
      ...content,
      // Left as it is, text that looks like an encoded word would be decoded by the reader's mail program.
      subject: subject.includes("=?") ? encodeWord(subject, "B", 52) : subject,
      from: { name: senderName, address: mail.from },
      to: { name: "", address: to },
      messageId: `<${id}@${mail.from.split("@").at(-1)}>`,
      headers: { "Auto-Submitted": "auto-generated" },
    });
    return { result: "delivered", reason: `The mail server accepted it: ${response}` };
  } catch (error) {
    const { code, response, responseCode = 0 } = error as { code?: string; response?: string; responseCode?: number };
    if (!response) return { result: "deferred", reason: `The mail server could not be reached: ${causeOf(error)}` };
    // A wrong password says nothing against the message, which can go once the setting is put right.
    if (code === "EAUTH") return { result: "deferred", reason: `The mail server refused the sign-in: ${response}` };
    return { result: responseCode >= 500 ? "bounced" : "deferred", reason: `The mail server answered: ${response}` };
  } finally {
    transport.close();
  }
}
