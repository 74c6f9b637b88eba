-- As in the template's last row of `lineages`. A parent that has been purged counts as none.
ALTER TABLE templates ADD COLUMN parent uuid;
CREATE INDEX templates_by_parent ON templates (parent, id) WHERE parent IS NOT NULL;

-- What a template follows, and what is its own, from revision `since` until its next row.
CREATE TABLE lineages (
    template uuid NOT NULL,
    since bigint NOT NULL,
    -- These three are null once it has been detached.
    parent uuid,
    parent_revision bigint,
    -- A JSON list of the fields' pointers and the files' paths.
    own text,
    PRIMARY KEY (template, since)
);
