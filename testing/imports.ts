// The steps of an import, taken through the API.
import { handleRequest } from "@/lib/api/handle-request";

export function sendFile(token, query, body, headers = {}) {
  const url = `http://127.0.0.1:3000/api/v1/imports?${new URLSearchParams(query)}`;
  const init = { method: "POST", body, duplex: "half", headers: { authorization: `Bearer ${token}`, ...headers } };
  return handleRequest(new Request(url, init));
}

/** Uploads lines of CSV or a file's bytes, and answers the import once it is read. */
export async function upload(office, kind, content, fileName = "list.csv") {
  const response = await sendFile(
    office.token,
    { kind, fileName },
    Array.isArray(content) ? content.join("\n") : content,
  );
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.detail), answer);
  await office.finish();
  return office.get(`/imports/${answer.id}`);
}

/** Answers the previewed import, with its first `rows`. `changes` overrule the suggested mapping. */
export async function preview(office, kind, content, changes = {}, fileName = undefined) {
  const { id, mapping } = await upload(office, kind, content, fileName);
  await office.finish(office.post(`/imports/${id}/preview`, { mapping: { ...mapping, ...changes } }));
  return { ...(await office.get(`/imports/${id}`)), rows: (await office.get(`/imports/${id}/rows`)).items };
}

export async function confirm(office, { id }, body = {}) {
  await office.finish(office.post(`/imports/${id}/confirm`, body));
  return office.get(`/imports/${id}`);
}

export async function importFile(office, ...file) {
  return confirm(office, await preview(office, ...file));
}

export async function recordsByReference(office) {
  return Object.fromEntries((await office.get("/records")).items.map((record) => [record.reference, record]));
}
