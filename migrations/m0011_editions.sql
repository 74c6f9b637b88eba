-- Whoever adds claims has locked this row, and raises `claimed` in the same transaction.
CREATE TABLE editions (
    template uuid PRIMARY KEY REFERENCES templates (id),
    stock bigint NOT NULL,
    claimed bigint NOT NULL,
    opens_at bigint,
    closes_at bigint,
    -- Random, and new with each group of claims: it names the set of owners, as `claimed` would
    -- not in a database that went back.
    stamp bigint NOT NULL,
    -- From when a sold-out edition gets more stock, until its next claim.
    is_restocked boolean NOT NULL,
    CHECK (claimed <= stock)
) WITHOUT ROWID;

-- A foreign key would cost a query for each claim. `themekeep verify` checks it instead.
CREATE TABLE claims (
    template uuid NOT NULL,
    number bigint NOT NULL,
    -- The app's id for the user.
    holder text COLLATE "C" NOT NULL,
    claimed_at bigint NOT NULL,
    PRIMARY KEY (template, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX claims_by_holder ON claims (holder, template);
