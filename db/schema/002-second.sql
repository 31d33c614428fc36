-- How long the bot waited for a CPU in a turn, on average. It is 0 where that was not measured.
ALTER TABLE result ADD COLUMN wait_mean_us REAL NOT NULL DEFAULT 0;
-- Whether a bot lost much of its time to such waiting.
ALTER TABLE game ADD COLUMN under_load INTEGER NOT NULL DEFAULT 0;
-- How many of its games were under load.
ALTER TABLE tournament ADD COLUMN under_load INTEGER NOT NULL DEFAULT 0;
-- What looks wrong with a bot that had no fault, such as stray output.
ALTER TABLE result ADD COLUMN warning TEXT;
CREATE INDEX result_if_warned ON result (version_id, tournament_id, round, seed_index)
WHERE warning IS NOT NULL;
-- Set while its games are deleted in batches. Its summaries no longer match them then.
ALTER TABLE tournament ADD COLUMN deleting INTEGER NOT NULL DEFAULT 0;

CREATE INDEX summary_by_version ON summary (version_id);

-- The sum over the seeds of (games won - games lost) squared, which shows how much the pairs vary.
ALTER TABLE pairing ADD COLUMN lead_squares INTEGER NOT NULL DEFAULT 0;
UPDATE pairing SET lead_squares = squares
FROM (SELECT tournament, number, first, second, sum(lead * lead) AS squares
      FROM (SELECT a.tournament_id AS tournament, a.round AS number, a.version_id AS first,
                   b.version_id AS second, sum(sign(a.score - b.score)) AS lead
            FROM result a
            CROSS JOIN result b ON b.game_id = a.game_id AND b.seat = 1 - a.seat
            WHERE a.version_id < b.version_id
            GROUP BY 1, 2, 3, 4, a.seed_index HAVING count(*) = 2)
      GROUP BY 1, 2, 3, 4)
WHERE (tournament_id, first_id, second_id, round) = (tournament, first, second, number);

-- Whether the leaderboard shows it, whatever was started later.
ALTER TABLE tournament ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX tournament_if_pinned ON tournament (pinned) WHERE pinned;

-- zlib; where `log` is only an excerpt, all that was kept of the log, in the same form.
ALTER TABLE recording ADD COLUMN long_log BLOB;

-- From 1; seats that tie share one. A referee's ranks need not follow its scores.
ALTER TABLE result ADD COLUMN rank INTEGER NOT NULL DEFAULT 1;
UPDATE result SET rank = 2 WHERE outcome = 'loss';

-- The games that `sensei referee` has added. A tournament's options describe its own referee.
CREATE TABLE referee (
    name    TEXT PRIMARY KEY,
    traits  TEXT NOT NULL, -- JSON, as in those options
    command TEXT NOT NULL  -- JSON: how it is started
) STRICT, WITHOUT ROWID;

-- What a game has besides its recordings if a referee program played it.
CREATE TABLE transcript (
    game_id INTEGER PRIMARY KEY REFERENCES game ON DELETE CASCADE,
    asks    BLOB NOT NULL, -- zlib; in their order, each with its seat, its input and a summary
    log     BLOB           -- zlib; the referee's own
) STRICT;

-- The sum of its places. Seats that tie have the mean of the places that they share.
ALTER TABLE summary ADD COLUMN place_sum REAL NOT NULL DEFAULT 0;
UPDATE summary SET place_sum = games + losses + draws / 2.0;

DROP VIEW results;
CREATE VIEW results AS
SELECT t.name AS tournament, t.game, g.id AS game_id, g.round, g.seed, r.seat, v.name AS bot,
       v.number AS version, v.parameters, r.score, r.outcome, r.status, r.cause, r.fault_turn,
       r.penalties, r.measures, g.turns, r.think_mean_us, r.think_worst_us, r.peak_memory_kb,
       g.confined, g.played_at, r.score_worked_out, r.wait_mean_us, g.under_load, r.warning,
       r.rank, g.pruned
FROM game g
JOIN tournament t ON t.id = g.tournament_id
JOIN result r ON r.game_id = g.id
JOIN version v ON v.id = r.version_id;

-- What a tournament of the kind 'tuning' has besides. Its first entrant is the starting version and
-- the others are its opponents. Its `games` and `planned` count trials, and its `seeds` are the
-- budget of its final comparison.
CREATE TABLE tuning (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournament ON DELETE CASCADE,
    ranges        TEXT NOT NULL,              -- JSON: for each parameter, {name, low, high, start, whole}
    effects       TEXT NOT NULL DEFAULT '[]', -- JSON: for each, how much it changes the result
    comparison    TEXT                        -- the identity of the final comparison
) STRICT;

-- A game with trial values, of which nothing else is kept.
CREATE TABLE tuning_trial (
    tournament_id INTEGER NOT NULL REFERENCES tuning ON DELETE CASCADE,
    number        INTEGER NOT NULL, -- from 0
    parameters    TEXT NOT NULL,    -- JSON: a number for each range
    result        REAL NOT NULL,    -- the score; with opponents, the percentage of them that it beat
    status        TEXT NOT NULL,    -- as in result
    cause         TEXT,
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX tuning_trial_if_faulty ON tuning_trial (tournament_id, number) WHERE status <> 'ok';

-- What the search believed after so many trials.
CREATE TABLE tuning_step (
    tournament_id INTEGER NOT NULL REFERENCES tuning ON DELETE CASCADE,
    games         INTEGER NOT NULL,
    beliefs       TEXT NOT NULL, -- JSON: for each range, {value, low, high}
    PRIMARY KEY (tournament_id, games)
) STRICT, WITHOUT ROWID;

-- What a game, or a bot in it, reported of itself. `origin` is 0 if the rules or the referee did,
-- 1 if a bot printed it, and 2 if that bot is private. A referee's text has 2 as well if any bot
-- in the game is private, since it may quote that bot.
CREATE TABLE attribute (
    game_id       INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat          INTEGER NOT NULL, -- -1 for one of the whole game
    name          TEXT NOT NULL,
    value         ANY NOT NULL,     -- a number or a text
    origin        INTEGER NOT NULL,
    printed_by    INTEGER,          -- a seat
    tournament_id INTEGER NOT NULL, -- repeats the game's, for the index
    PRIMARY KEY (game_id, seat, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX attribute_by_name ON attribute (tournament_id, origin, name, game_id, seat, value);
-- Whether anyone may see the attributes that its private bots print.
ALTER TABLE tournament ADD COLUMN public_attributes INTEGER NOT NULL DEFAULT 0;

CREATE VIEW attributes AS
SELECT t.name AS tournament, a.game_id, g.seed, r.seat, v.name AS bot, v.number AS version, a.name,
       a.value, a.printed_by
FROM attribute a
JOIN game g ON g.id = a.game_id
JOIN tournament t ON t.id = g.tournament_id
LEFT JOIN result r ON r.game_id = a.game_id AND r.seat = a.seat
LEFT JOIN version v ON v.id = r.version_id;

-- What a tournament of the kind 'ladder' has besides. It also has a row in `event`, for its players.
-- Its entrants are those people and every version that has been entered, and it is finished once
-- its final is.
CREATE TABLE ladder (
    tournament_id INTEGER PRIMARY KEY REFERENCES event ON DELETE CASCADE,
    notice        TEXT NOT NULL DEFAULT '',   -- the host's, to all players
    closes_at     TEXT,                       -- the deadline
    is_closed     INTEGER NOT NULL DEFAULT 0, -- it has passed, and no upload is still being checked
    final_id      INTEGER REFERENCES tournament ON DELETE SET NULL,
    final_players INTEGER NOT NULL DEFAULT 16,  -- the best so many go into the final
    final_games   INTEGER NOT NULL DEFAULT 400, -- and each plays about so many games there
    final_problem TEXT NOT NULL DEFAULT ''      -- the failure that has stopped it
) STRICT;

-- What the host gives a ladder's players: the game's rules as text, and starters as JSON,
-- {NAME: {PATH: TEXT}} for a folder and {NAME: TEXT} for one file.
ALTER TABLE ladder ADD COLUMN rules TEXT NOT NULL DEFAULT '';
ALTER TABLE ladder ADD COLUMN starters TEXT NOT NULL DEFAULT '{}';

-- A period in which a version played in a ladder.
CREATE TABLE ladder_entry (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    version_id    INTEGER NOT NULL REFERENCES version,
    player        INTEGER, -- a position in event_player; NULL for one of the host's own bots
    entered_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    retired_at    TEXT     -- NULL while it plays
) STRICT;
CREATE INDEX ladder_entry_by_version ON ladder_entry (tournament_id, version_id);
CREATE UNIQUE INDEX ladder_entry_if_playing ON ladder_entry (tournament_id, version_id)
WHERE retired_at IS NULL;

-- Whether its recordings and transcript were deleted to keep a ladder within its disk limit.
ALTER TABLE game ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;

-- A player's latest private trials. Their games are in no other table.
CREATE TABLE ladder_trial (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES ladder ON DELETE CASCADE,
    player        INTEGER NOT NULL,                -- a position in event_player
    number        INTEGER NOT NULL,                -- among that player's, from 1
    state         TEXT NOT NULL DEFAULT 'waiting', -- or played, or failed
    created_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    players       TEXT NOT NULL, -- JSON: the version and its rivals, and then their results too
    games         BLOB,          -- zlib; a database like this one, which has nothing else
    UNIQUE (tournament_id, player, number)
) STRICT;
CREATE INDEX ladder_trial_if_waiting ON ladder_trial (tournament_id) WHERE state = 'waiting';

-- In bytes, for the database's files with all that is in them.
ALTER TABLE ladder ADD COLUMN disk_limit INTEGER NOT NULL DEFAULT 10737418240;
-- Each of its games up to this id is pruned.
ALTER TABLE ladder ADD COLUMN pruned_to INTEGER NOT NULL DEFAULT 0;

-- From 1, in the order in which the links were made.
ALTER TABLE event_key ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
