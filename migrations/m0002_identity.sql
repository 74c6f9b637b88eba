-- No template that is older than the floor numbers a new revision below it. It rises whenever
-- revisions may have been lost, as in a restore.
ALTER TABLE deployment ADD COLUMN revision_floor bigint NOT NULL DEFAULT 0;
-- The floor when the template was made, which does not apply to it unless it takes a slug.
ALTER TABLE templates ADD COLUMN first_floor bigint NOT NULL DEFAULT 0;

-- Each running node, and the database server on which it last found all that it had seen.
CREATE TABLE witnesses (
    node uuid PRIMARY KEY,
    server bigint NOT NULL,
    at bigint NOT NULL
);

-- A stamp is random, and tells apart two states that were given one number.
ALTER TABLE templates ADD COLUMN stamp bigint NOT NULL DEFAULT 0;
ALTER TABLE revisions ADD COLUMN stamp bigint NOT NULL DEFAULT 0;
ALTER TABLE schemas ADD COLUMN stamp bigint NOT NULL DEFAULT 0;

ALTER TABLE templates ADD COLUMN slug text;
-- The floor when the slug was given. Below it, a template that was lost may have had the slug.
ALTER TABLE templates ADD COLUMN slug_floor bigint NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX templates_by_slug ON templates (slug) WHERE slug IS NOT NULL;
CREATE INDEX templates_by_schema ON templates (schema, id);

-- Every version that a schema has had. Who stored the ones from before this table is not known.
CREATE TABLE schema_versions (
    name text COLLATE "C" NOT NULL,
    version bigint NOT NULL,
    author text,
    author_id uuid,
    at bigint,
    document text NOT NULL,
    PRIMARY KEY (name, version)
);
INSERT INTO schema_versions (name, version, document) SELECT name, version, document FROM schemas;

-- The user or token behind a name. Names are not unique, so older rows get none.
ALTER TABLE templates ADD COLUMN updated_by_id uuid;
ALTER TABLE templates ADD COLUMN hold_holder_id uuid;
ALTER TABLE revisions ADD COLUMN author_id uuid;
ALTER TABLE jobs ADD COLUMN author_id uuid;
ALTER TABLE releases ADD COLUMN author_id uuid;
ALTER TABLE tokens ADD COLUMN created_by_id uuid;
ALTER TABLE audit ADD COLUMN actor_id uuid;

-- But review must know who made a token. That was the user of that name, or else an admin's token.
UPDATE tokens SET created_by_id = coalesce(
    (SELECT id FROM users WHERE name = tokens.created_by AND created_at <= tokens.created_at),
    (SELECT id FROM tokens AS maker
     WHERE name = tokens.created_by AND role = 'admin' AND id <> tokens.id AND created_at <= tokens.created_at
     ORDER BY created_at DESC LIMIT 1))
WHERE created_by <> 'command line';

ALTER TABLE releases ADD COLUMN note text;

-- A user's name is unique and never changes, so older entries about a user do get the id.
ALTER TABLE audit ADD COLUMN subject_id uuid;
UPDATE audit SET subject_id = users.id FROM users WHERE action LIKE 'user.%' AND subject = users.name;
CREATE INDEX audit_by_action ON audit (action, id);
CREATE INDEX audit_by_actor ON audit (actor, id);
CREATE INDEX audit_by_actor_id ON audit (actor_id, id);
CREATE INDEX audit_by_subject ON audit (subject, id);
CREATE INDEX audit_by_subject_id ON audit (subject_id, id);

-- For what is in the trash already, the audit log knows the name.
ALTER TABLE templates ADD COLUMN trashed_by text;
ALTER TABLE templates ADD COLUMN trashed_by_id uuid;
UPDATE templates SET trashed_by = last.actor
FROM (
    SELECT CAST(subject AS uuid) AS template, actor,
        row_number() OVER (PARTITION BY subject ORDER BY id DESC) AS age
    FROM audit WHERE action = 'template.trashed'
) AS last
WHERE last.age = 1 AND last.template = templates.id AND trashed_at IS NOT NULL;

-- What a retry has chosen to overrule. 0.1.0 kept this in `request`, which can be long.
ALTER TABLE jobs ADD COLUMN seen bigint;

-- What a job that succeeded has bound by name, and what it warns of.
ALTER TABLE jobs ADD COLUMN bound text NOT NULL DEFAULT '[]';
ALTER TABLE jobs ADD COLUMN warnings text NOT NULL DEFAULT '[]';
