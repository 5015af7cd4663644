CREATE TABLE saved_views (
  organization_id uuid NOT NULL,
  id uuid NOT NULL,
  user_id uuid NOT NULL,
  list text NOT NULL,
  name text NOT NULL,
  query text NOT NULL,
  PRIMARY KEY (organization_id, id),
  UNIQUE (organization_id, user_id, list, name),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);

CALL isolate_by_organization('saved_views');
