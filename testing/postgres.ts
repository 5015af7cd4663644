import pg from "pg";

/** Set to run the service tests on PostgreSQL, as a user that may create databases. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

export function urlOfDatabase(name) {
  return Object.assign(new URL(POSTGRES_URL), { pathname: name }).href;
}

export async function administer(statement) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}
