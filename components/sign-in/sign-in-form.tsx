"use client";

import { type ReactNode, useActionState } from "react";
import { enterAt, signIn } from "@/lib/client/session";

async function submit(_: string, form: FormData): Promise<string> {
  try {
    await signIn({ email: String(form.get("email")), password: String(form.get("password")) });
    enterAt(new URLSearchParams(window.location.search).get("next"));
    return "";
  } catch (error) {
    return (error as Error).message;
  }
}

export function SignInForm(): ReactNode {
  const [problem, action] = useActionState(submit, "");
  return (
    <form action={action} className="mx-auto grid max-w-sm gap-4 p-8">
      <h1>Sign in</h1>
      {problem && <p role="alert">{problem}</p>}
      <label className="grid">
        Email address <input className="border" name="email" type="email" required />
      </label>
      <label className="grid">
        Password <input className="border" name="password" type="password" required />
      </label>
      <button type="submit">Sign in</button>
    </form>
  );
}
