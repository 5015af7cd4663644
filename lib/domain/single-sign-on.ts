/** Why single sign-on let nobody in. The sign-in page gets the key in its address, and shows only these words. */
export const SSO_REFUSALS = {
  unverified: "Your sign-in provider has not verified your email address, so it cannot be matched to an account here.",
  no_account: "No active account has your email address. Ask your administrator for an invitation.",
  linked_to_another:
    "The account with your email address is linked to another identity at your provider. Ask your administrator for a reset link, which removes that link.",
  provider: "Single sign-on did not finish. Try again. If it fails again, the server’s log has the cause.",
};
export type SsoRefusal = keyof typeof SSO_REFUSALS;
