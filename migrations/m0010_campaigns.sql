-- At `ends_at` a release leaves the catalogue, and is still served. `ended_at` is when it was
-- cancelled or withdrawn. `due_end` is `ends_at` until the release is known never to be live again.
-- With `follows_end`, a schedule's `ends_at` is kept in step with that of the release before it.
ALTER TABLE releases ADD COLUMN ends_at bigint;
ALTER TABLE releases ADD COLUMN due_end bigint;
ALTER TABLE releases ADD COLUMN follows_end boolean NOT NULL DEFAULT FALSE;
ALTER TABLE releases ADD COLUMN group_id uuid;

CREATE INDEX releases_standing ON releases (template, publish_at, id) WHERE ended_at IS NULL;
CREATE INDEX releases_by_revision ON releases (template, revision, publish_at) WHERE ended_at IS NULL;
CREATE INDEX releases_by_group ON releases (group_id) WHERE group_id IS NOT NULL;
CREATE INDEX releases_with_ends ON releases (template, publish_at) WHERE due_end IS NOT NULL;
-- The schedule's order.
CREATE INDEX releases_by_start ON releases (publish_at, coalesce(group_id, id), id) WHERE ended_at IS NULL;
CREATE INDEX releases_by_end ON releases (due_end, coalesce(group_id, id), id) WHERE due_end IS NOT NULL;

-- A scan passes over a place that has ended without a look-up, until its listing is removed.
ALTER TABLE listings ADD COLUMN ends_at bigint;
ALTER TABLE listing_places ADD COLUMN ends_at bigint;
CREATE INDEX listings_by_end ON listings (ends_at) WHERE ends_at IS NOT NULL;

-- `secret` is the key in the address. It is kept as it is, since publishers list their addresses
-- and it opens nothing that this database does not hold.
CREATE TABLE previews (
    id uuid PRIMARY KEY,
    secret uuid NOT NULL UNIQUE,
    template uuid NOT NULL REFERENCES templates (id),
    revision bigint NOT NULL,
    author text NOT NULL,
    author_id uuid,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL
);
CREATE INDEX previews_by_template ON previews (template, expires_at);
CREATE INDEX previews_by_expiry ON previews (expires_at);
