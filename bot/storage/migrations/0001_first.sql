CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so an old button cannot reach a new campaign
    guild INTEGER NOT NULL,
    channel INTEGER UNIQUE,  -- NULL while it is being imported or erased
    next_id INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- The only place that holds a Discord user id. Everything else refers to a seat.
CREATE TABLE people (
    campaign INTEGER NOT NULL,
    user INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (campaign, user)
) WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user);

-- A campaign's state: one row for each creature and each other field, so an action writes only what it changed.
CREATE TABLE parts (
    campaign INTEGER NOT NULL,
    name TEXT NOT NULL,
    json BLOB NOT NULL,
    PRIMARY KEY (campaign, name)
) WITHOUT ROWID;

CREATE TABLE log (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    interaction INTEGER UNIQUE,  -- so that an event which arrives twice counts once
    public INTEGER NOT NULL,
    undone INTEGER NOT NULL,
    json BLOB NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;

CREATE TABLE mentions (
    campaign INTEGER NOT NULL,
    creature INTEGER NOT NULL,
    number INTEGER NOT NULL,
    public INTEGER NOT NULL,
    PRIMARY KEY (campaign, creature, number)
) WITHOUT ROWID;

-- The parts that would undo an action or, once it is undone, redo it.
CREATE TABLE steps (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    undone_by INTEGER,
    patch BLOB NOT NULL,
    PRIMARY KEY (campaign, number)
) WITHOUT ROWID;

CREATE TABLE trackers (
    campaign INTEGER PRIMARY KEY,
    fight INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL
);

CREATE TABLE removals (
    guild INTEGER PRIMARY KEY,
    at INTEGER NOT NULL
);

-- Work that must survive a restart.
CREATE TABLE chores (name TEXT PRIMARY KEY) WITHOUT ROWID;
