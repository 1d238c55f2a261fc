-- One row. Each restore gives it a new value, so a button from before the restore can be told apart.
CREATE TABLE epoch (value INTEGER NOT NULL);
INSERT INTO epoch VALUES (0);

-- A campaign's own channel is its home. These are the other channels, threads and forums that play it.
CREATE TABLE links (
    channel INTEGER PRIMARY KEY,
    campaign INTEGER NOT NULL
);
CREATE INDEX links_by_campaign ON links (campaign);

-- Each parent is a thread's channel or forum, and otherwise 0.
ALTER TABLE campaigns ADD parent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE campaigns ADD tracker_channel INTEGER;  -- where the tracker belongs; NULL between fights
ALTER TABLE campaigns ADD tracker_parent INTEGER;
UPDATE campaigns SET tracker_channel = (
    SELECT json_extract(CAST(json AS TEXT), '$.place') FROM parts WHERE campaign = id AND name = 'fight'
);
UPDATE campaigns SET tracker_parent = iif(tracker_channel = channel, 0, channel) WHERE tracker_channel NOTNULL;

ALTER TABLE trackers ADD epoch INTEGER NOT NULL DEFAULT 0;  -- of its buttons
ALTER TABLE trackers ADD pin_tried INTEGER NOT NULL DEFAULT 0;

-- Format 1 counted down even while a campaign was being played, so each count starts again.
DELETE FROM removals;

ALTER TABLE mentions DROP public;

-- Entries are large, so they go at the end of a rowid table. Keyed by campaign, each would shift its neighbours.
ALTER TABLE log RENAME TO log_1;  -- its entries are converted, and it is dropped, by format1.migrate
CREATE TABLE log (
    campaign INTEGER NOT NULL,
    number INTEGER NOT NULL,
    interaction INTEGER UNIQUE,  -- so that an event which arrives twice counts once
    undone INTEGER NOT NULL,
    json BLOB NOT NULL,
    PRIMARY KEY (campaign, number)
);
