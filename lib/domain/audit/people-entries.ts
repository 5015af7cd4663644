export const PEOPLE_ENTRIES = {
  "organization.created": ({ name }: { name: string }) => `created the organization “${name}”`,
  "department.created": ({ name }: { name: string }) => `created the department “${name}”`,
  "token.created": ({ name }: { name: string }) => `created the API token “${name}”`,
};
