import { guarded, serve } from "@/lib/api/implementer";
import { listSigningKeys, replaceSigningKey } from "@/lib/services/signing/signing-keys";

const { signingKeys } = guarded;

export const signingKeysRouter = {
  list: signingKeys.list.handler(serve(listSigningKeys)),
  replace: signingKeys.replace.handler(serve(replaceSigningKey)),
};
