import { describe, expect, it } from "vitest";
import { PROBLEM_TYPE } from "@/lib/contract/problem";
import { openOffice, send } from "@/testing/office";
import { handleRequest } from "./handle-request";

describe("bad input gets a problem that names the cause", () => {
  it.each([
    ["broken JSON", "application/json", '{"code":', 400, "not valid JSON"],
    ["a form post", "application/x-www-form-urlencoded", "a=b", 415, "application/json"],
    ["a body past the limit", "application/json", JSON.stringify({ a: "x".repeat(2 ** 20) }), 413, "1 MB"],
  ])("%s", async (_, type, body, status, detail) => {
    const { token } = await openOffice();
    const headers = { authorization: `Bearer ${token}`, "content-type": type };
    const response = await handleRequest(
      new Request("http://127.0.0.1/api/v1/jobs/disposition-sweep/runs", { method: "POST", headers, body }),
    );
    expect(response.headers.get("content-type")).toBe(PROBLEM_TYPE);
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(detail) });
  });

  it.each([
    ["/runs?limit=0", 422, "limit"],
    ["/runs?limit=1001", 422, "1000"],
    ["/runs?cursor=nonsense", 422, "cursor"],
    ["/runs?colour=red", 422, "colour"],
    ["/runs/12", 404, "no such"],
    ["/nowhere", 404, "no operation"],
  ])("GET %s", async (path, status, detail) => {
    const office = await openOffice();
    await expect(office.get(path)).rejects.toMatchObject({ status, detail: expect.stringContaining(detail) });
  });
});

it("starts long work and reports its result", async () => {
  const office = await openOffice();
  expect(await office.sweep()).toMatchObject({ status: "succeeded", result: { announced: 0, recipients: 1 } });
});

it("describes itself without a sign-in", async () => {
  const { body } = await send(null, "GET", "/openapi.json");
  expect(body.paths["/records/{id}/dispose"].post.summary).toContain("Trash");
});
