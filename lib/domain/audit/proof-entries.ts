export const PROOF_ENTRIES = {
  "signing_key.replaced": (_: { fingerprint: string }) => "replaced the organization’s signing key",
};
