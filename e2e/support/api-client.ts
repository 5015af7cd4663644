import { expect } from "@playwright/test";
import { samplePolicy, sampleRecord } from "@/testing/samples";

/** The REST API, for arranging a test. Calls answer the body, and throw the problem of a refusal. */
export function apiClient(baseURL, token) {
  const call = (method) => async (path, body) => {
    const response = await fetch(`${baseURL}/api/v1${path}`, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
    });
    const answer = await response.json();
    if (!response.ok) throw Object.assign(new Error(`${method} ${path}: ${answer.detail}`), answer);
    return answer;
  };
  const [get, post] = [call("GET"), call("POST")];
  let serial = 0;

  /** Given an answer with a `runId`, waits for that run and answers it. */
  async function finish(accepted) {
    const { runId } = await accepted;
    await expect.poll(async () => (await get(`/runs/${runId}`)).finishedAt).toBeTruthy();
    return get(`/runs/${runId}`);
  }

  return {
    get,
    post,
    put: call("PUT"),
    patch: call("PATCH"),
    delete: call("DELETE"),
    finish,
    sweep: () => finish(post("/jobs/disposition-sweep/runs")),
    /** By default: one year from the record's date, then destroy. */
    policy: (fields) => post("/policies", samplePolicy(++serial, fields)),
    /** By default: published, and dated 2010. */
    record: (fields) => post("/records", sampleRecord(++serial, fields)),
  };
}
