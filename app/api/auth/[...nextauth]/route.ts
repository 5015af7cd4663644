import { handleSignIn } from "@/lib/api/handle-sign-in";

export const GET = handleSignIn;
export const POST = handleSignIn;
