-- Keys the hashes that stand for rooms' ids, and the addresses of their looks. It has one row.
CREATE TABLE room_secret (
    secret bytea PRIMARY KEY
) WITHOUT ROWID;

-- A deleted room keeps its row, with no id, so that its revision numbers are not given out again.
CREATE TABLE rooms (
    key uuid PRIMARY KEY,
    revision bigint NOT NULL,
    -- Zero until the room is deleted. A new one ends its passes and its look's address.
    salt bigint NOT NULL,
    theme uuid,
    has_pictures boolean NOT NULL,
    changed_at bigint NOT NULL,
    -- These two are null unless the room has been edited since it was last deleted.
    changed_by text,
    id text,
    overrides text NOT NULL,
    -- How to undo each of the last revisions: a line of JSON for each, newest first.
    history text NOT NULL
);
CREATE INDEX rooms_by_change ON rooms (changed_at, key) WHERE id IS NOT NULL;
CREATE INDEX rooms_by_theme ON rooms (theme, changed_at, key);
CREATE INDEX rooms_with_pictures ON rooms (changed_at, key) WHERE has_pictures;
CREATE INDEX rooms_with_pictures_by_theme ON rooms (theme, changed_at, key) WHERE has_pictures;

-- How many rows of `rooms` have each theme.
CREATE TABLE room_counts (
    theme uuid PRIMARY KEY,
    rooms bigint NOT NULL
) WITHOUT ROWID;

-- A pass works while the room has this salt, and the token or user that gave it out works.
CREATE TABLE room_passes (
    digest bytea PRIMARY KEY,
    room uuid NOT NULL,
    salt bigint NOT NULL,
    holder text NOT NULL,
    issuer uuid NOT NULL,
    expires_at bigint NOT NULL
) WITHOUT ROWID;
CREATE INDEX room_passes_by_room ON room_passes (room);
CREATE INDEX room_passes_by_expiry ON room_passes (expires_at);
