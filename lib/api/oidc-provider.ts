import type { NextAuthConfig } from "next-auth";
import type { OidcSettings } from "@/lib/platform/config";
import { signOn } from "@/lib/services/access/single-sign-on";

/** The parts of next-auth's configuration that single sign-on adds, for one request. */
export function withOidc(
  base: NextAuthConfig,
  { issuer, ...client }: OidcSettings,
  browser: string | null,
): NextAuthConfig {
  let sessionId: string | undefined;
  return {
    ...base,
    providers: [
      ...base.providers,
      // A provider need not put the address in the ID token, so the profile comes from its userinfo endpoint.
      { id: "oidc", type: "oidc", issuer, ...client, idToken: false, checks: ["pkce", "state", "nonce"] },
    ],
    callbacks: {
      signIn: async ({ account, profile }) => {
        if (account?.provider !== "oidc") return true;
        if (!profile?.sub) return false;
        const { sub: subject, email, email_verified, name } = profile;
        const answer = await signOn(
          { issuer, subject, email: email ?? "", emailVerified: email_verified === true, name },
          browser,
        );
        if ("refusal" in answer) return `/sign-in?error=${answer.refusal}`;
        sessionId = answer.sessionId;
        return true;
      },
      jwt: ({ token }) => (sessionId ? { sub: sessionId } : token),
    },
  };
}
