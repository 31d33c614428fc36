/* Many forks accept a flag and ignore it, so only its effect counts: a seed must come back in the
 * log, and a league that is no number must stop the game. */
#include "runner/referees/jar_trial.h"

#include "base/format.h"
#include "base/paths.h"
#include "runner/referees/jar.h"
#include "runner/referees/jar_cache.h"
#include "runner/referees/jar_trial_game.h"

#include <stdlib.h>
#include <string.h>

/* Negative and wide, as a tournament's seeds may be. */
static const uint64_t TRIAL_SEED = (uint64_t)-7046029254386353131;
/* Those of CodinGame's games, the most common first. */
static const int usual_seats[] = {2, 3, 4, 1};

struct jar_trial {
    struct referee *referee;
    struct jar_launch launch;
    struct jar_findings findings;
    int seats;              /* with which it is known to play */
    struct trial_game last; /* the game that was played last */
};

static bool play(struct jar_trial *trial, struct jar_game game, struct error *error)
{
    return trial_game_play(&trial->launch, &game, trial->referee->folder, &trial->last, error);
}

/* Sets the trial's seats if it plays with that many. */
static bool try_seats(struct jar_trial *trial, int seats, struct error *error)
{
    bool ok = play(trial, (struct jar_game){.seats = seats}, error);
    trial->seats = trial->last.finished ? seats : 0;
    return ok;
}

/* Finds some way in which it plays at all. `refusal` is why it does not as the user asked. */
static bool find_seats(struct jar_trial *trial, int asked, struct error *refusal,
                       struct error *error)
{
    const char *agent = trial->launch.agent;
    bool ok = try_seats(trial, asked, error);
    if (ok && !trial->seats && agent) {
        trial->launch.agent = NULL;
        ok = try_seats(trial, asked, error);
        trial->launch.agent = trial->seats ? NULL : agent;
    }
    *refusal = trial->last.failure;
    for (size_t i = 0; ok && !trial->seats && i < COUNT(usual_seats); i++)
        ok = usual_seats[i] == asked || try_seats(trial, usual_seats[i], error);
    return ok;
}

static bool fail_seats(int playing, int refused, const struct error *refusal, struct error *error)
{
    return fail_usage(error, "it plays with --seats %d, but not with %d player%s: %s", playing,
                      refused, plural(refused), refusal->text);
}

static bool check_seats(struct jar_trial *trial, struct error *error)
{
    struct referee_traits *traits = &trial->referee->traits;
    int asked = traits->least_seats ? traits->least_seats : usual_seats[0];
    struct error refusal;
    if (!find_seats(trial, asked, &refusal, error))
        return false;
    if (!trial->seats)
        return fail(error,
                    "it did not play a game as a CodinGame referee does, with -p1, -p2 and "
                    "-l; another kind of referee can be added as a cmd:. With %d player%s, %s",
                    asked, plural(asked), refusal.text);
    if (!traits->least_seats)
        traits->least_seats = traits->most_seats = trial->seats;
    return trial->seats == traits->least_seats || fail_seats(trial->seats, asked, &refusal, error);
}

static bool check_more_seats(struct jar_trial *trial, struct error *error)
{
    for (int seats = trial->seats + 1; seats <= trial->referee->traits.most_seats; seats++) {
        if (!play(trial, (struct jar_game){.seats = seats}, error))
            return false;
        if (!trial->last.finished)
            return fail_seats(seats - 1, seats, &trial->last.failure, error);
    }
    return true;
}

static void read_notes(struct jar_trial *trial)
{
    const cJSON *notes = trial->last.notes;
    if (!notes)
        return;
    trial->findings.limit = JAR_LIMIT_LIFTED;
    trial->findings.league = (int)json_integer(notes, "league");
    trial->referee->traits.first_turn_ms = referee_limit_ms(notes, "first_turn_ms");
    trial->referee->traits.turn_ms = referee_limit_ms(notes, "turn_ms");
}

/* This game is also the only one that may last long enough to show the limit of a later turn. */
static bool make_archive(struct jar_trial *trial, const char *archive, struct error *error)
{
    trial->launch.archive = archive;
    bool ok = trial_game_archive(&trial->launch, trial->seats, trial->referee->folder, &trial->last,
                                 error);
    trial->launch.archive = path_is_file(archive) ? archive : NULL;
    read_notes(trial);
    return ok;
}

/* A game for two may accept a third player and never ask it. That shows only after a few turns. */
static bool check_all_were_asked(const struct jar_trial *trial, struct error *error)
{
    const struct engine_seat *seats = trial->last.log.seats;
    for (int seat = 1; trial->last.finished && seat < trial->seats; seat++)
        if (seats[0].replies > 2 && seats[seat].replies == 0)
            return fail_usage(error, "of %d players it asks only %d; give --seats %d", trial->seats,
                              seat, seat);
    return true;
}

static bool find_seed_form(struct jar_trial *trial, struct error *error)
{
    struct jar_game game = {.seats = trial->seats, .seed = TRIAL_SEED};
    const struct trial_game *last = &trial->last;
    for (const char *const *form = jar_seed_forms; *form && !trial->findings.seed_form; form++) {
        game.seed_form = *form;
        if (!play(trial, game, error))
            return false;
        if (last->finished && last->log.has_seed && last->log.seed == TRIAL_SEED)
            trial->findings.seed_form = *form;
    }
    trial->referee->traits.ignores_seed = !trial->findings.seed_form;
    return true;
}

static bool try_league_form(struct jar_trial *trial, const char *form, struct error *error)
{
    struct jar_game game = {.seats = trial->seats, .league_form = form, .league = JAR_NONSENSE};
    if (!play(trial, game, error))
        return false;
    if (trial->last.finished)
        return true;
    game.league = "1";
    if (!play(trial, game, error))
        return false;
    if (trial->last.finished)
        trial->findings.league_form = form;
    return true;
}

static bool find_league_form(struct jar_trial *trial, struct error *error)
{
    for (const char *const *form = jar_league_forms; *form && !trial->findings.league_form; form++)
        if (!try_league_form(trial, *form, error))
            return false;
    trial->referee->traits.has_leagues = trial->findings.league_form;
    return true;
}

static bool run_trial(struct jar_trial *trial, const struct jar_cache *cache, struct error *error)
{
    if (!check_seats(trial, error))
        return false;
    trial->findings.limit = cache->agent ? JAR_LIMIT_OTHER_ENGINE : JAR_LIMIT_NO_COMPILER;
    read_notes(trial);
    if (trial->findings.limit != JAR_LIMIT_LIFTED)
        trial->launch.agent = NULL;
    char *complaint = engine_log_complaint(&trial->last.log, trial->seats, JAR_NONSENSE);
    char *archive = jar_cache_archive(cache, &trial->launch);
    trial->findings.complaint = complaint;
    bool ok = check_more_seats(trial, error) && make_archive(trial, archive, error)
              && check_all_were_asked(trial, error) && find_seed_form(trial, error)
              && find_league_form(trial, error);
    trial->referee->jar = jar_findings_to_json(&trial->findings);
    free(archive);
    free(complaint);
    return ok;
}

static bool check_path(const char *path, struct error *error)
{
    if (!path_is_file(path))
        return fail_usage(error, "there is no such file");
    return !strchr(path, ':')
           || fail_usage(error, "Java cannot open a jar whose path has a colon in it");
}

bool referee_read_jar(struct referee *referee, const char *path, struct error *error)
{
    strings_add(&referee->words, path);
    strings_add(&referee->files, path);
    char *jar = path_from(referee->folder, path);
    struct jar_cache cache = {0};
    bool ok = check_path(jar, error) && jar_cache_open(&cache, error);
    struct jar_trial trial = {referee, .launch = {cache.java, jar, .agent = cache.agent}};
    ok = ok && run_trial(&trial, &cache, error);
    trial_game_free(&trial.last);
    jar_cache_free(&cache);
    free(jar);
    return ok || fail_within(error, "cannot add %s", path);
}
