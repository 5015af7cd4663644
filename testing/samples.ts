// Request bodies with workable defaults, for the service tests and the browser tests.

export function samplePolicy(serial, fields = {}) {
  const rule = { combine: "later", clauses: [{ trigger: "record_date", cutoff: "none", period: "P1Y" }] };
  return { code: `P${serial}`, title: "A series", action: "destroy", rule, ...fields };
}

export function sampleRecord(serial, fields = {}) {
  return { reference: `R${serial}`, title: "A record", recordDate: "2010-06-15", status: "published", ...fields };
}
