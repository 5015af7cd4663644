import { z } from "zod";
import { PERMISSIONS, ROLE_KEYS } from "@/lib/domain/permissions";
import { id, instant, storedDate } from "./fields";
import { operation } from "./operation";
import { settings } from "./settings";

const named = z.object({ id, name: z.string() });

export const me = z.object({
  id,
  name: z.string(),
  email: z.string(),
  deleteAfter: instant.nullable().describe("When the account will be erased, if you have asked for that."),
  roles: z.array(z.enum(ROLE_KEYS)),
  permissions: z.array(z.enum(PERMISSIONS)),
  departments: z.array(named),
  organization: settings.extend({ id }),
  organizations: z.array(named).describe("Those that you can switch to, this one included."),
  today: storedDate.describe("In the organization’s time zone."),
});
export type Me = z.infer<typeof me>;

export const peopleContract = {
  me: {
    get: operation("GET /me", "membership", "Read who you are, and what you may do").output(me),
  },
  departments: {
    list: operation("GET /departments", "membership", "List every department").output(
      z.object({ items: z.array(named) }),
    ),
  },
};
