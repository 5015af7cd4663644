import { open } from "@/lib/api/implementer";
import { config } from "@/lib/platform/config";
import { inspectResetLink, resetPassword } from "@/lib/services/access/reset-links";
import { acceptInvitation, inspectInvitation } from "@/lib/services/people/accept-invitation";
import { completeSetup } from "@/lib/services/setup/complete-setup";
import { inspectSetupLink, readSetupStatus } from "@/lib/services/setup/setup-link";

const { setup, invitationLinks, resetLinks } = open;

export const linksRouter = {
  setup: {
    status: setup.status.handler(readSetupStatus),
    inspect: setup.inspect.handler(({ input }) => inspectSetupLink(input)),
    complete: setup.complete.handler(({ input }) => completeSetup(input)),
  },
  singleSignOn: open.singleSignOn.handler(() => ({ name: config().oidc?.name ?? null })),
  invitationLinks: {
    inspect: invitationLinks.inspect.handler(({ input }) => inspectInvitation(input)),
    accept: invitationLinks.accept.handler(({ input }) => acceptInvitation(input)),
  },
  resetLinks: {
    inspect: resetLinks.inspect.handler(({ input }) => inspectResetLink(input)),
    use: resetLinks.use.handler(({ input }) => resetPassword(input)),
  },
};
