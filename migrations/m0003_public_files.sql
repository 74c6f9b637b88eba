-- The files that a release makes public. `file_set` is a digest of their paths and contents, so a
-- release that changes no file adds no rows. It is null until a node has worked it out.
ALTER TABLE releases ADD COLUMN file_set bytea;
CREATE INDEX releases_by_file_set ON releases (file_set, publish_at) WHERE ended_at IS NULL;

CREATE TABLE public_files (
    file_set bytea NOT NULL,
    path text COLLATE "C" NOT NULL,
    sha256 bytea NOT NULL,
    PRIMARY KEY (file_set, path)
) WITHOUT ROWID;
CREATE INDEX public_files_by_content ON public_files (sha256, file_set);

-- What a recipe made from the blob `source`, or from a template's revision. A row comes after its
-- object. If `sha256` is `source`, the recipe changed nothing and there is no object.
CREATE TABLE derived (
    source bytea NOT NULL,
    recipe text NOT NULL,
    sha256 bytea NOT NULL,
    size bigint NOT NULL,
    width bigint,
    height bigint,
    template uuid,
    revision bigint,
    PRIMARY KEY (source, recipe)
) WITHOUT ROWID;
CREATE INDEX derived_from_releases ON derived (template) WHERE template IS NOT NULL;
