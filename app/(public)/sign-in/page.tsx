import type { ReactNode } from "react";
import { SignInForm } from "@/components/sign-in/sign-in-form";

export const metadata = { title: "Sign in" };

export default function SignInPage(): ReactNode {
  return <SignInForm />;
}
