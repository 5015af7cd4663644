import { redirect } from "next/navigation";

/** Without its secret there is nothing to set up, and the sign-in page says where the link is. */
export default function Page(): never {
  redirect("/sign-in");
}
