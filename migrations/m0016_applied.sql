-- The folder that `themekeep apply` last brought a template up to, and so the base of its next merge.
CREATE TABLE applied_folders (
    template uuid PRIMARY KEY REFERENCES templates (id),
    -- New with each apply, which names the one that it replaces.
    id uuid NOT NULL,
    -- The template's, once the folder had been applied.
    revision bigint NOT NULL,
    config text NOT NULL,
    -- A JSON object of each path's SHA-256. It keeps no blob from being erased.
    files text NOT NULL
);
