-- What the catalogue shows of a release that is live or scheduled, so that listing reads no config.
-- `card` is JSON, of `size` bytes. `cover` is an image's content.
CREATE TABLE listings (
    release uuid PRIMARY KEY,
    template uuid NOT NULL,
    revision bigint NOT NULL,
    cover bytea,
    cover_type text,
    size bigint NOT NULL,
    card text NOT NULL
);
CREATE INDEX listings_by_template ON listings (template);

-- A listing's place under the digest of each of its tags, and under that of the empty tag, which
-- stands for the whole catalogue. `publish_at` lets a scan pass over schedules without a look-up.
CREATE TABLE listing_places (
    tag bytea NOT NULL,
    rank bigint NOT NULL,
    template uuid NOT NULL,
    release uuid NOT NULL REFERENCES listings (release) ON DELETE CASCADE,
    publish_at bigint NOT NULL,
    PRIMARY KEY (tag, rank, template, release)
) WITHOUT ROWID;
CREATE INDEX listing_places_by_release ON listing_places (release);
