import { expect, it, vi } from "vitest";
import { openLog } from "./log";

it("logs an error's cause, without the settings' secrets or the data that the error carries", () => {
  vi.stubEnv("MUNIMENT_LOG_LEVEL", "info");
  vi.stubEnv("MUNIMENT_SECRET", 'sixteen "quoted" characters');
  vi.stubEnv("MUNIMENT_SMTP_URL", "smtp://mailer:hunter2@mail.example.org");
  const lines = [];
  const cause = new Error('smtp://mailer:hunter2@mail.example.org refused sixteen "quoted" characters');
  const err = Object.assign(new Error("Sending failed", { cause }), { code: "EAUTH", detail: "Failing row (Jones)" });
  openLog({ write: (line) => lines.push(line) }).error({ err }, "A request failed");

  expect(JSON.parse(lines[0]).err).toMatchObject({
    code: "EAUTH",
    message: expect.stringContaining("mail.example.org"),
  });
  expect(lines[0]).not.toMatch(/hunter2|quoted|Jones/);
});
