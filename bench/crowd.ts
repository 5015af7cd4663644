import { setTimeout } from "node:timers/promises";
import { sweep } from "./changes";
import { type Bench, duration, milliseconds, p95, report, settle } from "./measure";
import { type Call, caller, PASSWORD } from "./product";
import { referenceOf } from "./register";

const USERS = 20;
const SECONDS = 30;
const PAUSE_MS = 2000;

const cookiesOf = (response: Response): string =>
  response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");

async function hire({ call, url }: Bench, number: number): Promise<Call> {
  const email = `manager.${number}@example.org`;
  const link = await call<{ url: string }>("POST /invitations", { email, roles: ["records_manager"] });
  await call("POST /invitations/accept", {
    secret: link.url.split("/").at(-1),
    name: `Manager ${number}`,
    password: PASSWORD,
  });
  const form = await fetch(`${url}/api/auth/csrf`);
  const signedIn = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(form), "x-auth-return-redirect": "1" },
    body: new URLSearchParams({ ...(await form.json()), email, password: PASSWORD }),
  });
  return caller(url, { cookie: cookiesOf(signedIn) });
}

/** Each user sends a request every two seconds, and one in five files a record. The sweep starts after five seconds. */
export async function measureCrowd(bench: Bench): Promise<void> {
  const users: Call[] = [];
  while (users.length < USERS) users.push(await hire(bench, users.length));
  const { items } = await bench.call<{ items: { id: string }[] }>("GET /records");
  await settle(bench);

  const requests: { began: number; ms: number }[] = [];
  let errors = 0;
  const end = performance.now() + SECONDS * 1000;
  const working = users.map(async (call, user) => {
    await setTimeout((user * PAUSE_MS) / USERS);
    for (let turn = user; performance.now() < end; turn++) {
      const filing = {
        reference: `NEW-${user}-${turn}`,
        title: "Filed meanwhile",
        policyCode: "P001",
        status: "published",
      };
      const route = [
        "GET /disposition/due",
        `GET /records?q=${referenceOf(turn * 97)}`,
        `GET /records/${items[user]?.id}`,
        "GET /notifications",
      ][turn % 5];
      const began = performance.now();
      await (route ? call(route) : call("POST /records", filing)).catch(() => errors++);
      requests.push({ began, ms: performance.now() - began });
      await setTimeout(PAUSE_MS);
    }
  });
  await setTimeout(5000);
  const from = performance.now();
  const swept = await milliseconds(() => sweep(bench, bench.records / 10));
  await Promise.all(working);

  const during = requests.filter(({ began }) => began >= from && began < from + swept).map(({ ms }) => ms);
  report(
    `${USERS} users for ${SECONDS} s, with a sweep, p95`,
    p95(requests.map(({ ms }) => ms)),
    `${errors} errors in ${requests.length} requests`,
  );
  report("Only those begun in the sweep, p95", p95(during), `${during.length} requests in ${duration(swept)}`);
}
