-- Writers of events never touch these rows. Whoever changes a webhook's deliveries locks it first.
CREATE TABLE webhooks (
    id uuid PRIMARY KEY,
    url text NOT NULL,
    -- A JSON array.
    events text NOT NULL,
    -- Signing needs the secret itself, so it cannot be kept as a digest.
    secret bytea NOT NULL,
    author text NOT NULL,
    author_id uuid,
    created_at bigint NOT NULL,
    dropped bigint NOT NULL,
    last_delivered_at bigint,
    failing_since bigint,
    -- The requests that have failed since the last success, and the rests that followed them.
    failures bigint NOT NULL,
    rests bigint NOT NULL,
    resting_until bigint NOT NULL,
    -- One node at a time sends to a webhook. Each claim raises `turn`.
    turn bigint NOT NULL,
    lease_expires_at bigint NOT NULL
);

-- The outbox: a row for each event and subscriber. It has no foreign key, since every writer would
-- then share a lock on the webhook's row.
CREATE TABLE webhook_deliveries (
    webhook uuid NOT NULL,
    id uuid NOT NULL,
    event text NOT NULL,
    -- Messages in one lane are sent one after another.
    lane uuid,
    state text NOT NULL,
    created_at bigint NOT NULL,
    -- When it was made or last resent.
    queued_at bigint NOT NULL,
    attempts bigint NOT NULL,
    last_attempt_at bigint,
    -- Null unless it is pending.
    next_attempt_at bigint,
    status integer,
    error text,
    payload text NOT NULL,
    PRIMARY KEY (webhook, id)
);
CREATE INDEX webhook_deliveries_by_state ON webhook_deliveries (webhook, state, id);
CREATE INDEX webhook_deliveries_due ON webhook_deliveries (webhook, next_attempt_at, id)
    WHERE next_attempt_at IS NOT NULL;

-- Whether `release.live` and `release.ended` have been recorded, or found not to be called for.
ALTER TABLE releases ADD COLUMN start_announced boolean NOT NULL DEFAULT FALSE;
ALTER TABLE releases ADD COLUMN end_announced boolean NOT NULL DEFAULT FALSE;
CREATE INDEX releases_starts_to_announce ON releases (publish_at, id) WHERE NOT start_announced;
CREATE INDEX releases_ends_to_announce ON releases (ends_at, id)
    WHERE NOT end_announced AND ends_at IS NOT NULL;
