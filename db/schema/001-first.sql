-- docs/database.md explains the tables. Times are UTC; seeds are decimal text, since SQLite has no
-- unsigned 64-bit integer.

CREATE TABLE file (
    hash    TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE version (
    id         INTEGER PRIMARY KEY,
    game       TEXT NOT NULL,              -- of a person, 'player ID': no name can collide there
    name       TEXT NOT NULL,
    number     INTEGER NOT NULL,
    kind       TEXT NOT NULL,              -- plugin, command or person
    hash       TEXT NOT NULL,              -- of the files and the parameters
    files_hash TEXT NOT NULL,              -- versions that share it are one build
    parameters TEXT NOT NULL DEFAULT '',   -- as typed after the colon, sorted by name
    recipe     TEXT NOT NULL DEFAULT '{}', -- JSON: how it is started
    recency    INTEGER NOT NULL DEFAULT 0, -- highest where its files were given last
    note       TEXT,
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    UNIQUE (game, name, number),
    UNIQUE (game, name, hash)
) STRICT;

CREATE TABLE version_file (
    version_id INTEGER NOT NULL REFERENCES version,
    path       TEXT NOT NULL,
    hash       TEXT NOT NULL REFERENCES file,
    executable INTEGER NOT NULL,
    built      INTEGER NOT NULL DEFAULT 0, -- compiled from the others, and no part of the hashes
    PRIMARY KEY (version_id, path)
) STRICT, WITHOUT ROWID;

-- Among the versions of one game and name, at most one has a given tag.
CREATE TABLE version_tag (
    version_id INTEGER NOT NULL REFERENCES version,
    tag        TEXT NOT NULL,
    PRIMARY KEY (version_id, tag)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournament (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT NOT NULL UNIQUE,
    -- The same in every copy, and in no other that was started under this name.
    identity    TEXT NOT NULL DEFAULT (lower(hex(randomblob(16)))),
    kind        TEXT NOT NULL,              -- tournament, comparison, event or remote
    game        TEXT NOT NULL,
    seats       INTEGER NOT NULL,
    format      TEXT NOT NULL,
    options     TEXT NOT NULL,              -- JSON: every option, defaults too
    master_seed TEXT,
    seed_list   TEXT,                       -- JSON; NULL if the seeds derive from the master
    seeds       INTEGER NOT NULL,           -- in each round
    test        TEXT,                       -- JSON: a comparison's settings
    verdict     TEXT,                       -- a comparison's, once it has one
    games       INTEGER NOT NULL DEFAULT 0, -- stored so far
    trusted     INTEGER NOT NULL DEFAULT 0, -- how many of them had no confinement
    planned     INTEGER NOT NULL DEFAULT 0, -- at most this many in all
    finished    INTEGER NOT NULL DEFAULT 0,
    analysed    INTEGER NOT NULL DEFAULT 0, -- whether summary.analysis is up to date
    created_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    started_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')), -- or last resumed
    updated_at  TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))  -- by its latest game
) STRICT;

CREATE TABLE entrant (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    version_id    INTEGER NOT NULL REFERENCES version,
    position      INTEGER NOT NULL,           -- from 0, in the order of entry
    variant       INTEGER NOT NULL DEFAULT 0, -- one of a parameter sweep
    withdrawn     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, version_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrant_by_version ON entrant (version_id);

-- Who is in each round of a knockout. In a duel, slots 0 and 1 meet, then 2 and 3, and so on; an
-- absent slot is a bye.
CREATE TABLE bracket (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    slot          INTEGER NOT NULL,
    version_id    INTEGER NOT NULL REFERENCES version,
    advanced      INTEGER, -- NULL until the round is decided
    PRIMARY KEY (tournament_id, round, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE game (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    source        TEXT NOT NULL,    -- emulator, hosted or remote
    round         INTEGER NOT NULL,
    seed          TEXT,             -- NULL on someone else's server
    seed_index    INTEGER NOT NULL, -- the seed's place in its round, from 0
    lineup        TEXT NOT NULL,    -- the versions' ids by seat, as in '3,5'
    options       TEXT,             -- JSON; NULL if they are the tournament's
    first_turn    INTEGER NOT NULL, -- of its round; above 0 for a latecomer
    turns         INTEGER NOT NULL,
    partial       INTEGER NOT NULL,
    confined      INTEGER NOT NULL,
    played_at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    UNIQUE (tournament_id, round, seed, lineup)
) STRICT;
CREATE INDEX game_in_order ON game (tournament_id, round, seed_index);

CREATE TABLE result (
    game_id        INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat           INTEGER NOT NULL,
    -- The next three repeat the game's, so that one index serves a bot's results.
    tournament_id  INTEGER NOT NULL,
    round          INTEGER NOT NULL,
    seed_index     INTEGER NOT NULL,
    version_id     INTEGER NOT NULL REFERENCES version,
    score          INTEGER NOT NULL,
    outcome        TEXT,          -- win, draw or loss; NULL in a solo game
    status         TEXT NOT NULL, -- ok, crashed, timeout or invalid
    cause          TEXT,
    fault_turn     INTEGER,
    penalties      TEXT NOT NULL, -- JSON; the keys of these two are the game's own
    measures       TEXT NOT NULL,
    think_mean_us  REAL NOT NULL,
    think_worst_us INTEGER NOT NULL,
    peak_memory_kb INTEGER,
    score_worked_out INTEGER NOT NULL DEFAULT 0, -- from the boards, since the server told none
    PRIMARY KEY (game_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX result_by_version ON result (version_id, tournament_id, round, seed_index, score);
CREATE INDEX result_by_score ON result (version_id, tournament_id, round, score, game_id);
-- What is rare would take long to find without an index, and costs little to keep in one.
CREATE INDEX result_if_rare
ON result (version_id, tournament_id, round, seed_index, score, status, outcome)
WHERE status <> 'ok' OR outcome = 'draw';

-- The bulky part of a result, kept apart so that lists stay fast.
CREATE TABLE recording (
    game_id  INTEGER NOT NULL REFERENCES game ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    replies  BLOB NOT NULL, -- zlib
    thinking BLOB NOT NULL, -- zlib
    inputs   BLOB,          -- zlib; only where there is no seed to derive them from
    scores   TEXT,          -- JSON; with the inputs: the score at the start and after each turn
    log      TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
) STRICT;

-- The two tables below are kept in each game's transaction, so that no page sums up results.
CREATE TABLE summary (
    tournament_id  INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    round          INTEGER NOT NULL,
    version_id     INTEGER NOT NULL REFERENCES version,
    games          INTEGER NOT NULL DEFAULT 0,
    score_sum      INTEGER NOT NULL DEFAULT 0,
    score_spread   REAL NOT NULL DEFAULT 0,    -- the sum of squared deviations from the mean
    wins           INTEGER NOT NULL DEFAULT 0,
    draws          INTEGER NOT NULL DEFAULT 0,
    losses         INTEGER NOT NULL DEFAULT 0,
    crashed        INTEGER NOT NULL DEFAULT 0,
    timeout        INTEGER NOT NULL DEFAULT 0,
    invalid        INTEGER NOT NULL DEFAULT 0,
    penalties      TEXT NOT NULL DEFAULT '{}', -- JSON: sums
    measures       TEXT NOT NULL DEFAULT '{}',
    think_sum_us   REAL NOT NULL DEFAULT 0,    -- of the games' means
    think_worst_us INTEGER NOT NULL DEFAULT 0,
    analysis       TEXT,                       -- JSON: what takes all the scores to work out
    PRIMARY KEY (tournament_id, round, version_id)
) STRICT, WITHOUT ROWID;

-- Direct results of duels, over the seeds that were played from both seats, read from the side of
-- first_id, which is the lower id.
CREATE TABLE pairing (
    tournament_id INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    first_id      INTEGER NOT NULL REFERENCES version,
    second_id     INTEGER NOT NULL REFERENCES version,
    wins          INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    score_margin  INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, first_id, second_id, round)
) STRICT, WITHOUT ROWID;

-- What a hosted event has beyond its tournament, whose options are those of the coming round and
-- which is finished while the event is ended. Secrets are stored as hashes only.
CREATE TABLE event (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournament ON DELETE CASCADE,
    unnamed       INTEGER NOT NULL,           -- `host` without --name comes back to it
    given_options TEXT NOT NULL DEFAULT '{}', -- JSON: as the command line last gave them
    by_sum        INTEGER NOT NULL DEFAULT 0, -- of the rounds; otherwise the last one decides
    closed        INTEGER NOT NULL DEFAULT 0, -- to new players
    join_hash     TEXT NOT NULL DEFAULT '',   -- '' if no join code is needed
    paused        INTEGER NOT NULL DEFAULT 0,
    uploads       INTEGER NOT NULL DEFAULT 0, -- whether players may hand in bots
    finals_ended  INTEGER NOT NULL DEFAULT 0, -- finished or called off, which a merge must know
    -- With its players, rounds and final. Of two copies, a merge keeps the later.
    changed_at    TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
) STRICT;

CREATE TABLE event_key (
    tournament_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    hash          TEXT NOT NULL, -- of the secret in a host's link
    PRIMARY KEY (tournament_id, hash)
) STRICT, WITHOUT ROWID;

-- Each is also an entrant, which is withdrawn once the player is removed.
CREATE TABLE event_player (
    tournament_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- from 0, in the order of arrival
    version_id    INTEGER NOT NULL REFERENCES version,
    public_id     TEXT NOT NULL,    -- the ID in Codenjoy's addresses
    code_hash     TEXT NOT NULL,    -- '' for a house bot
    email         TEXT NOT NULL,    -- '' for a house bot, and once erased
    house         INTEGER NOT NULL,
    cut           INTEGER NOT NULL, -- which cut, from 1, put the player out; 0 if none did
    bot_id        INTEGER REFERENCES version, -- the handed-in version that was chosen last
    round_bot_id  INTEGER REFERENCES version, -- the one that may steer until the round is over
    own_client    INTEGER NOT NULL DEFAULT 0, -- the player has gone back to it
    PRIMARY KEY (tournament_id, position),
    UNIQUE (version_id, tournament_id)
) STRICT, WITHOUT ROWID;

-- A round's games are stored when it is over, and have its seed.
CREATE TABLE event_round (
    tournament_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- from 0
    number        INTEGER NOT NULL, -- as in game.round; 0 for a warm-up
    seed          TEXT NOT NULL,    -- secret until it is over
    options       TEXT NOT NULL,    -- JSON
    ticks         INTEGER NOT NULL, -- played, once it is over
    is_over       INTEGER NOT NULL,
    voided        INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, position)
) STRICT, WITHOUT ROWID;

-- Every player's moves in the round being played, a fraction of a second to a row.
CREATE TABLE event_journal (
    id            INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    moves         BLOB NOT NULL
) STRICT;
CREATE INDEX event_journal_in_order ON event_journal (tournament_id);

-- The versions that each player has handed in.
CREATE TABLE event_bot (
    tournament_id INTEGER NOT NULL REFERENCES event ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- the player's
    version_id    INTEGER NOT NULL REFERENCES version,
    PRIMARY KEY (tournament_id, position, version_id)
) STRICT, WITHOUT ROWID;

-- The latest final, which is played as a tournament of its own.
CREATE TABLE event_final (
    tournament_id INTEGER PRIMARY KEY REFERENCES event ON DELETE CASCADE,
    played_as     INTEGER REFERENCES tournament ON DELETE SET NULL,
    options       TEXT NOT NULL,    -- JSON
    seeds         INTEGER NOT NULL,
    after_rounds  INTEGER NOT NULL, -- how many rounds and warm-ups came before it
    decides       INTEGER NOT NULL,
    is_over       INTEGER NOT NULL
) STRICT;

-- The sums are copied when the final is over, so that extending its tournament changes no podium.
CREATE TABLE event_finalist (
    tournament_id INTEGER NOT NULL REFERENCES event_final ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- the player's
    version_id    INTEGER NOT NULL REFERENCES version,
    games         INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    overflows     INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, position)
) STRICT, WITHOUT ROWID;

-- Views for people. The program does not read them.

CREATE VIEW results AS
SELECT t.name AS tournament, t.game, g.id AS game_id, g.round, g.seed, r.seat, v.name AS bot,
       v.number AS version, v.parameters, r.score, r.outcome, r.status, r.cause, r.fault_turn,
       r.penalties, r.measures, g.turns, r.think_mean_us, r.think_worst_us, r.peak_memory_kb,
       g.confined, g.played_at, r.score_worked_out
FROM game g
JOIN tournament t ON t.id = g.tournament_id
JOIN result r ON r.game_id = g.id
JOIN version v ON v.id = r.version_id;

CREATE VIEW counts AS
SELECT tournament, game_id, seat, bot, version, 'penalty' AS kind, c.key AS name, c.value
FROM results, json_each(penalties) c
UNION ALL
SELECT tournament, game_id, seat, bot, version, 'measure', c.key, c.value
FROM results, json_each(measures) c;

CREATE VIEW faults AS
SELECT tournament, game_id, seed, bot, version, status, fault_turn, cause,
       (SELECT log FROM recording c WHERE c.game_id = r.game_id AND c.seat = r.seat) AS log
FROM results r
WHERE status <> 'ok';

CREATE VIEW totals AS
SELECT t.name AS tournament, s.round, v.name AS bot, v.number AS version, v.parameters, s.games,
       1.0 * s.score_sum / s.games AS mean_score, s.wins, s.draws, s.losses,
       s.crashed + s.timeout + s.invalid AS faults, s.penalties
FROM summary s
JOIN tournament t ON t.id = s.tournament_id
JOIN version v ON v.id = s.version_id;
