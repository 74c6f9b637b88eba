CREATE TABLE collections (
    name text COLLATE "C" PRIMARY KEY,
    require_review boolean NOT NULL,
    created_at bigint NOT NULL
);
INSERT INTO collections (name, require_review, created_at) VALUES ('default', FALSE, {now});

-- Whoever puts a template in a collection locks that collection's row against deletion.
ALTER TABLE templates ADD COLUMN collection text COLLATE "C" NOT NULL DEFAULT 'default';
CREATE INDEX templates_by_collection ON templates (collection, id, trashed_at);

-- Where the template was, so that whoever purged it may repeat the request.
ALTER TABLE purges ADD COLUMN collection text COLLATE "C" NOT NULL DEFAULT 'default';

-- The holder is a user or a token.
CREATE TABLE grants (
    holder uuid NOT NULL,
    collection text COLLATE "C" NOT NULL REFERENCES collections (name),
    role text NOT NULL,
    PRIMARY KEY (holder, collection)
) WITHOUT ROWID;
CREATE INDEX grants_by_collection ON grants (collection);

-- One row. Each move gives it a random value, so under one value no template changes its collection.
CREATE TABLE last_move (
    stamp bigint PRIMARY KEY
);
INSERT INTO last_move (stamp) VALUES (0);
