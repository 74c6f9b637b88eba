-- The long values of `revisions`. SQLite reads a whole row of that table to compare its key, so
-- its rows stay short: `snapshot` is null there, and `changes` says only where they are.
CREATE TABLE revision_texts (
    template uuid NOT NULL,
    revision bigint NOT NULL,
    changes text,
    snapshot text,
    PRIMARY KEY (template, revision)
);
INSERT INTO revision_texts (template, revision, changes, snapshot)
SELECT template, revision,
    CASE WHEN octet_length(changes) > 1024 THEN changes END,
    CASE WHEN octet_length(snapshot) > 16384 THEN snapshot END
FROM revisions WHERE octet_length(changes) > 1024 OR octet_length(snapshot) > 16384;
UPDATE revisions SET
    changes = CASE WHEN octet_length(changes) > 1024 THEN '[{"path":""}]' ELSE changes END,
    snapshot = CASE WHEN octet_length(snapshot) > 16384 THEN NULL ELSE snapshot END
WHERE octet_length(changes) > 1024 OR octet_length(snapshot) > 16384;

-- The path in lower case, if that is another.
ALTER TABLE assets ADD COLUMN lower_path text COLLATE "C";
CREATE INDEX assets_by_lower_path ON assets (template, lower_path) WHERE lower_path IS NOT NULL;
CREATE INDEX assets_with_needs ON assets (template, until) WHERE needs <> '';

CREATE INDEX templates_in_trash ON templates (id) WHERE trashed_at IS NOT NULL;
