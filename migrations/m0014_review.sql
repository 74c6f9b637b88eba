-- A release that needs review is a row here, where nothing that serves apps looks. An approval
-- deletes the row, and adds one with the same id to `releases`. The others stay.
--
-- `place` is its order in its group.
-- `publish_at` is `created_at` if it goes live when it is approved. `state` is `in_review`,
-- `rejected` or `cancelled`. One in review has expired from `waits_until` on, which for the others
-- is when they ended. `maker_id` is who made the author, if that is a token.
CREATE TABLE submissions (
    id uuid PRIMARY KEY,
    template uuid NOT NULL REFERENCES templates (id),
    revision bigint NOT NULL,
    group_id uuid,
    place bigint NOT NULL,
    author text NOT NULL,
    author_id uuid,
    maker_id uuid,
    note text,
    created_at bigint NOT NULL,
    publish_at bigint NOT NULL,
    ends_at bigint,
    names_end boolean NOT NULL,
    replaces bigint,
    names_replaces boolean NOT NULL,
    pending text,
    state text NOT NULL,
    waits_until bigint NOT NULL,
    reviewer text,
    reviewer_id uuid,
    review_note text
);
CREATE INDEX submissions_by_template ON submissions (template, id);
CREATE INDEX submissions_by_group ON submissions (group_id, place) WHERE group_id IS NOT NULL;
CREATE INDEX submissions_by_deadline ON submissions (waits_until);
CREATE INDEX submissions_waiting ON submissions (template, waits_until);

ALTER TABLE releases ADD COLUMN reviewer text;
ALTER TABLE releases ADD COLUMN reviewer_id uuid;
ALTER TABLE releases ADD COLUMN reviewed_at bigint;
ALTER TABLE releases ADD COLUMN review_note text;
CREATE INDEX releases_approved ON releases (template, revision) WHERE reviewed_at IS NOT NULL;
