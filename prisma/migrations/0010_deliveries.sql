-- Where an organization's notices go, besides each person's own email.
CREATE TABLE channels (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  name text NOT NULL,
  type text NOT NULL CHECK (type IN ('webhook', 'chat', 'mailbox')),
  -- Encrypted, since a chat tool's address is its password. `destination` is the part that may be shown.
  sealed_address text NOT NULL,
  destination text NOT NULL,
  sealed_secret text,
  kinds text[] NOT NULL,
  enabled boolean NOT NULL,
  fallback_id uuid,
  PRIMARY KEY (organization_id, id),
  FOREIGN KEY (organization_id, fallback_id) REFERENCES channels
);

CREATE TABLE notice_settings (
  organization_id uuid PRIMARY KEY REFERENCES organizations,
  email_fallback_id uuid,
  throttle_limit integer NOT NULL,
  throttle_minutes integer NOT NULL CHECK (throttle_minutes > 0),
  storm_threshold integer NOT NULL,
  storm_minutes integer NOT NULL,
  cooldown_minutes integer NOT NULL,
  digest_hour integer NOT NULL,
  digest_weekday integer NOT NULL,
  escalate_after_days integer NOT NULL,
  escalation_multiplier integer NOT NULL,
  FOREIGN KEY (organization_id, email_fallback_id) REFERENCES channels
);

CREATE TABLE notice_preferences (
  organization_id uuid NOT NULL,
  user_id uuid NOT NULL,
  kind text NOT NULL,
  cadence text NOT NULL CHECK (cadence IN ('at_once', 'daily', 'weekly', 'inbox_only')),
  PRIMARY KEY (organization_id, user_id, kind),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);

-- The outbox, and afterwards the log. A row's id is its message id at every attempt.
CREATE TABLE deliveries (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  -- Shared by every delivery of one notice. For a digest or summary, its id.
  notice_id uuid NOT NULL,
  user_id uuid,
  -- No foreign key: the log outlives a channel.
  channel_id uuid,
  kind text NOT NULL,
  title text NOT NULL,
  body text NOT NULL,
  link text,
  -- An invitation's or reset link, encrypted, until it has been sent.
  sealed_link text,
  count integer,
  -- The notices that a digest or summary lists.
  items jsonb NOT NULL DEFAULT '[]',
  -- False until the recipient's cadence and the throttle have let it through.
  admitted boolean NOT NULL,
  status text NOT NULL DEFAULT 'pending'
    CHECK (status IN ('pending', 'sending', 'delivered', 'failed', 'bounced', 'withdrawn')),
  -- When to try next. While sending, when to take the sender for dead.
  due_at timestamptz NOT NULL,
  attempts integer NOT NULL DEFAULT 0,
  history jsonb NOT NULL DEFAULT '[]',
  created_at timestamptz NOT NULL,
  finished_at timestamptz,
  PRIMARY KEY (organization_id, id),
  CHECK (num_nonnulls(user_id, channel_id) = 1),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE INDEX ON deliveries (organization_id, due_at) WHERE finished_at IS NULL;
CREATE INDEX ON deliveries (organization_id, created_at);
CREATE INDEX ON deliveries (organization_id, notice_id);

CREATE TABLE fallback_attempts (
  organization_id uuid NOT NULL REFERENCES organizations,
  -- That of the delivery which it made. No foreign key: an unsuccessful attempt outlives it.
  id uuid NOT NULL,
  kind text NOT NULL,
  from_name text NOT NULL,
  to_name text NOT NULL,
  cause text NOT NULL,
  outcome text NOT NULL DEFAULT 'trying' CHECK (outcome IN ('trying', 'succeeded', 'unsuccessful')),
  reason text,
  created_at timestamptz NOT NULL,
  finished_at timestamptz,
  PRIMARY KEY (organization_id, id)
);

CREATE TABLE digests (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  user_id uuid,
  channel_id uuid,
  -- 'daily' or 'weekly'; or, for the summary of a throttle or storm, the kind of notice.
  topic text NOT NULL,
  status text NOT NULL DEFAULT 'collecting' CHECK (status IN ('collecting', 'sending', 'sent', 'unsent')),
  count integer NOT NULL,
  items jsonb NOT NULL,
  due_at timestamptz NOT NULL,
  created_at timestamptz NOT NULL,
  sent_at timestamptz,
  PRIMARY KEY (organization_id, id),
  CHECK (num_nonnulls(user_id, channel_id) = 1),
  FOREIGN KEY (organization_id, user_id) REFERENCES memberships ON DELETE CASCADE
);
CREATE UNIQUE INDEX one_collecting_digest ON digests (organization_id, coalesce(user_id, channel_id), topic)
  WHERE status = 'collecting';

-- In the next three tables, a recipient is a person or a channel.
CREATE TABLE throttle_events (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  recipient_id uuid NOT NULL,
  kind text NOT NULL,
  at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id)
);
CREATE INDEX ON throttle_events (organization_id, recipient_id, kind, at);

CREATE TABLE storm_events (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  recipient_id uuid NOT NULL,
  kind text NOT NULL,
  count integer NOT NULL,
  at timestamptz NOT NULL,
  PRIMARY KEY (organization_id, id)
);
CREATE INDEX ON storm_events (organization_id, recipient_id, kind, at);

CREATE TABLE storms (
  organization_id uuid NOT NULL REFERENCES organizations,
  id uuid NOT NULL,
  recipient_id uuid NOT NULL,
  kind text NOT NULL,
  started_at timestamptz NOT NULL,
  -- When the cooldown passes, unless another notice comes.
  calm_at timestamptz NOT NULL,
  ended_at timestamptz,
  PRIMARY KEY (organization_id, id)
);
CREATE UNIQUE INDEX one_active_storm ON storms (organization_id, recipient_id, kind) WHERE ended_at IS NULL;

CREATE TABLE escalations (
  organization_id uuid NOT NULL REFERENCES organizations,
  -- The work: "review/BATCH/STAGE" or "acknowledgment/HOLD/USER".
  subject text NOT NULL,
  status text NOT NULL CHECK (status IN ('active', 'reopened', 'finished')),
  due_on date NOT NULL,
  reminded_on date NOT NULL,
  escalated_on date,
  finished_at timestamptz,
  PRIMARY KEY (organization_id, subject)
);

CALL isolate_by_organization('channels', 'notice_settings', 'notice_preferences', 'deliveries', 'fallback_attempts',
  'digests', 'throttle_events', 'storm_events', 'storms', 'escalations');
