import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { handleRequest } from "@/lib/api/handle-request";

export function ask({ token }, route, init = {}) {
  const headers = { authorization: `Bearer ${token}`, ...init.headers };
  return handleRequest(new Request(`http://127.0.0.1:3000/api/v1${route}`, { ...init, headers, duplex: "half" }));
}

export function formWith(name, content) {
  const form = new FormData();
  form.set("file", new File([content], name));
  return form;
}

/** Answers the new version, or throws the problem. */
export async function attach(client, { id }, name, content, query = "") {
  const response = await ask(client, `/records/${id}/files${query}`, { method: "POST", body: formWith(name, content) });
  const body = await response.json();
  if (!response.ok) throw Object.assign(new Error(body.detail), body);
  return body;
}

export async function download(client, route) {
  const response = await ask(client, route);
  if (response.ok) return Buffer.from(await response.arrayBuffer());
  const problem = await response.json();
  throw Object.assign(new Error(problem.detail), problem);
}

export function folderOf({ organizationId }) {
  return path.join(process.env.MUNIMENT_DATA_DIR, "files", organizationId);
}

/** The ids of the file versions that the data folder has bytes for. */
export function storedIds(office) {
  return existsSync(folderOf(office)) ? readdirSync(folderOf(office)).sort() : [];
}
