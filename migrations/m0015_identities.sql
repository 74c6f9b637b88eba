-- Both are set for a user who comes by single sign-on, whose `password_hash` is empty.
ALTER TABLE users ADD COLUMN issuer text;
ALTER TABLE users ADD COLUMN subject text;
CREATE UNIQUE INDEX users_by_identity ON users (issuer, subject);

-- These end when passwords are turned off.
ALTER TABLE sign_ins ADD COLUMN by_password boolean NOT NULL DEFAULT TRUE;

-- Made in the server's shell. Each signs its user in once.
CREATE TABLE sign_in_links (
    digest bytea PRIMARY KEY,
    user_id uuid NOT NULL REFERENCES users (id),
    expires_at bigint NOT NULL
);
