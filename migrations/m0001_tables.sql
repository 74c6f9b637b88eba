-- Times are milliseconds since the Unix epoch. JSON is kept as text, because PostgreSQL's jsonb
-- reorders keys and refuses \u0000.

-- One row. The object store holds the same id, so that a node can tell that the two belong together.
CREATE TABLE deployment (
    id uuid PRIMARY KEY,
    store_marked boolean NOT NULL
);

CREATE TABLE schemas (
    name text COLLATE "C" PRIMARY KEY,
    version bigint NOT NULL,
    document text NOT NULL
);

-- The head of each template. Every write locks and checks its row.
CREATE TABLE templates (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    folded_name text NOT NULL,
    schema text NOT NULL,
    revision bigint NOT NULL,
    assets_revision bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    updated_by text NOT NULL,
    trashed_at bigint,
    hold_token uuid,
    hold_holder text,
    hold_note text,
    hold_job uuid,
    hold_seconds bigint,
    hold_taken_at bigint,
    hold_expires_at bigint,
    config text NOT NULL
);
CREATE INDEX templates_held ON templates (hold_expires_at) WHERE hold_expires_at IS NOT NULL;

-- `name` and `snapshot` are set now and then, and history is replayed from there.
CREATE TABLE revisions (
    template uuid NOT NULL,
    revision bigint NOT NULL,
    assets_revision bigint NOT NULL,
    author text NOT NULL,
    at bigint NOT NULL,
    kind text NOT NULL,
    details text,
    changes text NOT NULL,
    name text,
    snapshot text,
    PRIMARY KEY (template, revision)
) WITHOUT ROWID;

-- A file belongs to the revisions from `since` up to, but not including, `until`.
CREATE TABLE assets (
    template uuid NOT NULL,
    path text COLLATE "C" NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    sha256 bytea NOT NULL,
    generation uuid NOT NULL,
    size bigint NOT NULL,
    content_type text NOT NULL,
    width bigint,
    height bigint,
    -- The paths of a Lottie's images, one on each line.
    needs text NOT NULL,
    PRIMARY KEY (template, path, since)
) WITHOUT ROWID;
CREATE INDEX assets_by_content ON assets (sha256);

CREATE TABLE idempotency_keys (
    key bytea PRIMARY KEY,
    request bytea NOT NULL,
    outcome text NOT NULL,
    created_at bigint NOT NULL
) WITHOUT ROWID;
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);

CREATE TABLE presence (
    stream uuid PRIMARY KEY,
    template uuid NOT NULL,
    caller uuid NOT NULL,
    name text NOT NULL,
    path text,
    expires_at bigint NOT NULL
);
CREATE INDEX presence_by_template ON presence (template);

-- A batch that is still arriving. Its row keeps the collector from its bytes until it is a job.
CREATE TABLE arrivals (
    id uuid PRIMARY KEY,
    started_at bigint NOT NULL
);

-- No job of a template starts before `lease_expires_at`: a running job's lease, or a queued one's
-- pause after a failure. A failed job is `expired` once its bytes are no longer kept for a retry.
CREATE TABLE jobs (
    id uuid PRIMARY KEY,
    template uuid NOT NULL REFERENCES templates (id),
    author text NOT NULL,
    state text NOT NULL,
    exclusive boolean NOT NULL,
    hold_token uuid,
    request text NOT NULL,
    attempt bigint NOT NULL DEFAULT 0,
    failures bigint NOT NULL DEFAULT 0,
    lease_expires_at bigint,
    files_total bigint NOT NULL DEFAULT 0,
    files_checked bigint NOT NULL DEFAULT 0,
    files_done bigint NOT NULL DEFAULT 0,
    files_skipped bigint NOT NULL DEFAULT 0,
    bytes_total bigint NOT NULL DEFAULT 0,
    bytes_done bigint NOT NULL DEFAULT 0,
    revision bigint,
    created_at bigint NOT NULL,
    queued_at bigint NOT NULL,
    finished_at bigint,
    expired boolean NOT NULL DEFAULT FALSE,
    skipped text NOT NULL DEFAULT '[]',
    error text
);
CREATE INDEX jobs_by_template ON jobs (template, id);
CREATE INDEX jobs_active ON jobs (template, id) WHERE state IN ('queued', 'running');
CREATE INDEX jobs_retryable ON jobs (finished_at) WHERE state = 'failed' AND NOT expired;

-- A row comes before its object, whose name includes the generation.
CREATE TABLE blobs (
    sha256 bytea PRIMARY KEY,
    generation uuid NOT NULL,
    stored boolean NOT NULL
) WITHOUT ROWID;

-- Keeps a blob until the job's revision names it, or the job can no longer run.
CREATE TABLE blob_pins (
    job uuid NOT NULL,
    sha256 bytea NOT NULL,
    PRIMARY KEY (job, sha256)
) WITHOUT ROWID;
CREATE INDEX blob_pins_by_content ON blob_pins (sha256);

-- Objects that nothing can name again, and that are still to be deleted.
CREATE TABLE discarded_blobs (
    sha256 bytea NOT NULL,
    generation uuid NOT NULL,
    PRIMARY KEY (sha256, generation)
) WITHOUT ROWID;

-- The live release is the latest one that is due and has not ended.
CREATE TABLE releases (
    id uuid PRIMARY KEY,
    template uuid NOT NULL REFERENCES templates (id),
    revision bigint NOT NULL,
    author text NOT NULL,
    created_at bigint NOT NULL,
    publish_at bigint NOT NULL,
    ended_at bigint
);
CREATE INDEX releases_by_template ON releases (template, publish_at, id);

CREATE TABLE users (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    folded_name text NOT NULL UNIQUE,
    role text NOT NULL,
    disabled boolean NOT NULL,
    password_hash text NOT NULL,
    created_at bigint NOT NULL
);

-- Secrets are stored only as SHA-256 digests.
CREATE TABLE tokens (
    id uuid PRIMARY KEY,
    digest bytea NOT NULL UNIQUE,
    name text NOT NULL,
    role text NOT NULL,
    created_at bigint NOT NULL,
    created_by text NOT NULL,
    expires_at bigint
);

CREATE TABLE sign_ins (
    digest bytea PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users (id),
    expires_at bigint NOT NULL
);

CREATE TABLE setup_links (
    digest bytea PRIMARY KEY,
    expires_at bigint NOT NULL
);

CREATE TABLE sign_in_attempts (
    subject bytea PRIMARY KEY,
    attempts bigint NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE audit (
    id uuid PRIMARY KEY,
    at bigint NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    detail text
);
