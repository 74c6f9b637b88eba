-- Bytes that nobody may have again. The rows of `assets` that name them stay, as history.
CREATE TABLE takedowns (
    sha256 bytea PRIMARY KEY,
    at bigint NOT NULL,
    author text NOT NULL,
    author_id uuid,
    reason text NOT NULL,
    -- What the admin named: these bytes, or those from which a room made them.
    named bytea NOT NULL
) WITHOUT ROWID;
CREATE INDEX takedowns_by_named ON takedowns (named);

-- What had been made from those bytes, such as their public copy. Uploads of it are refused too.
CREATE TABLE taken_down_copies (
    sha256 bytea PRIMARY KEY
) WITHOUT ROWID;

-- Changes with each takedown, so that a node learns of any from one value.
ALTER TABLE deployment ADD COLUMN takedown_stamp bigint NOT NULL DEFAULT 0;

-- A row comes before any of the template's rows go, and stays to explain why they are missing.
CREATE TABLE purges (
    template uuid PRIMARY KEY,
    finished boolean NOT NULL
) WITHOUT ROWID;
CREATE INDEX purges_unfinished ON purges (template) WHERE NOT finished;

DROP INDEX assets_by_content;
CREATE INDEX assets_by_content ON assets (sha256, template);

ALTER TABLE blobs ADD COLUMN size bigint NOT NULL DEFAULT 0;
UPDATE blobs SET size = coalesce((SELECT size FROM assets WHERE sha256 = blobs.sha256 LIMIT 1), 0);
