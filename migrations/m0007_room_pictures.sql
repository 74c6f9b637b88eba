-- Written only under the lock of the room's row.
CREATE TABLE room_pictures (
    room uuid NOT NULL,
    id uuid NOT NULL,
    -- The app's id for the room, which its row lacks until it is edited.
    room_id text NOT NULL,
    -- These two name the blob, which is what we made of the bytes that were sent.
    sha256 bytea NOT NULL,
    generation uuid NOT NULL,
    -- The SHA-256 of the bytes that were sent. They are not kept.
    original bytea NOT NULL,
    size bigint NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    created_at bigint NOT NULL,
    -- When it was uploaded, or last left the overrides. Null once the collector has found it in them.
    unused_since bigint,
    PRIMARY KEY (room, id)
) WITHOUT ROWID;
CREATE INDEX room_pictures_by_content ON room_pictures (sha256, original);
CREATE INDEX room_pictures_by_original ON room_pictures (original, sha256);
CREATE INDEX room_pictures_unused ON room_pictures (unused_since) WHERE unused_since IS NOT NULL;
