#include "runner/referees/jar.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/referees/jar_cache.h"
#include "runner/referees/jar_trial_game.h"

#include <pthread.h>
#include <stdlib.h>

static const char *const limit_names[] = {
    [JAR_LIMIT_LIFTED] = "lifted",
    [JAR_LIMIT_NO_COMPILER] = "no-compiler",
    [JAR_LIMIT_OTHER_ENGINE] = "other-engine",
};

/* Kept for the process's life, so that what this Java cannot make is tried only once. */
static struct {
    pthread_mutex_t lock;
    struct jar_cache cache;
    struct strings archives_tried;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER};

static const char *known_form(const char *const *forms, const char *text)
{
    while (*forms && !text_equal(*forms, text))
        forms++;
    return *forms;
}

struct jar_findings jar_findings_of(const struct referee *referee)
{
    const cJSON *json = referee->jar;
    struct jar_findings findings = {
        .seed_form = known_form(jar_seed_forms, json_text(json, "seed_flag")),
        .league_form = known_form(jar_league_forms, json_text(json, "league_flag")),
        .league = (int)json_integer(json, "league"),
        .complaint = json_text(json, "complaint"),
    };
    for (size_t i = 0; i < COUNT(limit_names); i++)
        if (text_equal(limit_names[i], json_text(json, "limit")))
            findings.limit = i;
    return findings;
}

cJSON *jar_findings_to_json(const struct jar_findings *findings)
{
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "seed_flag", findings->seed_form);
    json_set_text(json, "league_flag", findings->league_form);
    json_set(json, "league", findings->league ? cJSON_CreateNumber(findings->league) : NULL);
    json_set_text(json, "limit", limit_names[findings->limit]);
    json_set_text(json, "complaint", findings->complaint);
    return json;
}

static bool open_cache(struct error *error)
{
    struct jar_cache *cache = &shared.cache;
    if (cache->folder && (!cache->agent || path_is_file(cache->agent)))
        return true;
    jar_cache_free(cache);
    bool ok = jar_cache_open(cache, error);
    if (!ok)
        jar_cache_free(cache);
    return ok;
}

static bool make_archive(const struct jar_launch *launch, int seats, const char *folder,
                         struct error *error)
{
    if (path_is_file(launch->archive) || strings_contain(&shared.archives_tried, launch->archive))
        return true;
    strings_add(&shared.archives_tried, launch->archive);
    struct trial_game played = {0};
    bool ok = trial_game_archive(launch, seats, folder, &played, error);
    trial_game_free(&played);
    return ok;
}

static bool add_words(const struct referee *referee, struct jar_game *game, struct strings *words,
                      struct error *error)
{
    struct jar_findings findings = jar_findings_of(referee);
    game->seed_form = findings.seed_form;
    game->league_form = game->league ? findings.league_form : NULL;
    char *jar = path_from(referee->folder, referee->words.items[0]);
    struct jar_launch launch = {
        .java = shared.cache.java,
        .jar = jar,
        .agent = findings.limit == JAR_LIMIT_LIFTED ? shared.cache.agent : NULL,
    };
    char *archive = jar_cache_archive(&shared.cache, &launch);
    launch.archive = archive;
    bool ok = make_archive(&launch, game->seats, referee->folder, error);
    launch.archive = path_is_file(archive) ? archive : NULL;
    jar_command_add(&launch, game, words);
    free(archive);
    free(jar);
    return ok;
}

bool jar_add_words(const struct referee *referee, struct jar_game game, struct strings *words,
                   struct error *error)
{
    pthread_mutex_lock(&shared.lock);
    bool ok = open_cache(error) && add_words(referee, &game, words, error);
    pthread_mutex_unlock(&shared.lock);
    return ok;
}
