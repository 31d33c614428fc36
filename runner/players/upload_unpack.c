#include "runner/players/upload_unpack.h"

#include "base/paths.h"
#include "base/text.h"
#include "runner/players/upload_select.h"
#include "runner/starters/starter.h"
#include "runner/versions/build/main_file.h"
#include "runner/versions/build/path_roles.h"

#include <archive.h>
#include <archive_entry.h>
#include <fnmatch.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES ((size_t)UPLOAD_MOST_MIB << 20)
#define MOST_SCANNED_BYTES ((int64_t)UPLOAD_MOST_SCANNED_MIB << 20)
enum { CHUNK_BYTES = 64 * 1024, MOST_SHOWN_BYTES = 100 };

/* Files and folders that are no part of a bot. web/static/live/hand_in.js does not send them. */
static const char *const left_out[] = {
    ".*",        "__pycache__",       "__MACOSX",   "[Dd]esktop.ini",
    "Thumbs.db", "*:Zone.Identifier", "sensei.db*", (KIT_ADDRESS_FILE "*"),
};
static const char *const archive_names[] = {"*.zip", "*.tar", "*.tar.gz", "*.tgz"};

struct upload_unpacker {
    struct build *build; /* has every file that may be part of the bot */
    int64_t scanned_bytes;
};

static const char *without_leading_dots(const char *path)
{
    while (text_starts_with(path, "./"))
        path += strlen("./");
    return path;
}

static bool is_left_out(const char *path)
{
    struct strings parts = {0};
    text_split(path, '/', &parts);
    bool found = false;
    for (size_t part = 0; part < parts.count; part++)
        for (size_t i = 0; i < COUNT(left_out); i++)
            found |= fnmatch(left_out[i], parts.items[part], 0) == 0;
    strings_free(&parts);
    return found;
}

/* Puts the path, which may be long or unprintable, in front of the error's message. */
static void name_file(struct error *error, const char *path)
{
    struct buffer shown = {0};
    size_t length = strnlen(path, MOST_SHOWN_BYTES);
    text_add_one_line(&shown, path, length);
    error_prefix(error, "'%s%s'", buffer_text(&shown), path[length] ? "..." : "");
    buffer_free(&shown);
}
#define fail_file(error, path, ...)                                                                \
    (error_set(error, ERROR_USAGE, __VA_ARGS__), name_file(error, path), failure())

static bool check_path(const char *path, struct error *error)
{
    if (strlen(path) > UPLOAD_MOST_PATH_BYTES || !text_is_printable(path))
        return fail_file(error, path, "a file's path must be printable UTF-8 of at most %d bytes",
                         UPLOAD_MOST_PATH_BYTES);
    return (path_stays_inside(path) && !strchr(path, '\\') && !strstr(path, FILES_PLACEHOLDER))
           || fail_usage(error, "'%s' is not a plain path within the bot's folder", path);
}

/* Tools fill their folders with links and long paths, which are no reason for a refusal. */
static bool is_dispensable(const char *path)
{
    bool is_of_environment = strstr(path, "/bin/python") || text_ends_with(path, "/lib64");
    return path_stays_inside(path) && (path_is_in_generated_folder(path) || is_of_environment);
}

/* Refuses a path that equals an earlier one, or that would make a file a folder too. */
static bool check_no_clash(const struct build *build, const char *path, struct error *error)
{
    for (size_t i = 0; i < build->file_count; i++)
        if (path_is_within(path, build->files[i].path)
            || path_is_within(build->files[i].path, path))
            return fail_usage(error, "'%s' clashes with '%s'", path, build->files[i].path);
    return true;
}

static void add_file(struct upload_unpacker *unpacker, const char *path, struct buffer *content)
{
    if (text_starts_with(buffer_text(content), "SQLite format 3"))
        return;
    build_adopt_file(unpacker->build, (struct build_file){alloc_text(path), .content = *content});
    *content = (struct buffer){0};
}

static const char *cause_of_failure(struct archive *archive)
{
    const char *cause = archive_error_string(archive);
    return cause ? cause : "it is damaged";
}

static bool fail_unreadable(struct archive *archive, struct error *error)
{
    return fail_usage(error, "the archive cannot be read: %s", cause_of_failure(archive));
}

/* An entry's stated size may be false, so bytes are counted as they are read. `content` may be
 * NULL. */
static bool read_entry(struct upload_unpacker *unpacker, struct archive *archive, const char *path,
                       struct buffer *content, struct error *error)
{
    char chunk[CHUNK_BYTES];
    for (la_ssize_t count; (count = archive_read_data(archive, chunk, sizeof chunk)) != 0;) {
        if (count < 0)
            return fail_file(error, path, "it cannot be read: %s", cause_of_failure(archive));
        if ((unpacker->scanned_bytes += count) > MOST_SCANNED_BYTES)
            return fail_file(error, path, "with this file, the archive unpacks to more than %d MiB",
                             UPLOAD_MOST_SCANNED_MIB);
        if (content)
            buffer_add(content, chunk, (size_t)count);
    }
    return true;
}

static bool take_entry(struct upload_unpacker *unpacker, struct archive *archive,
                       struct archive_entry *entry, struct error *error)
{
    const char *path = without_leading_dots(archive_entry_pathname(entry));
    if (archive_entry_filetype(entry) == AE_IFDIR || (path_stays_inside(path) && is_left_out(path)))
        return read_entry(unpacker, archive, path, NULL, error);
    bool is_plain = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
    if (!check_path(path, error)
        || !(is_plain
             || fail_usage(error, "'%s' is a link or a device; a bot has only plain files", path)))
        return is_dispensable(path) && read_entry(unpacker, archive, path, NULL, error);
    struct buffer content = {0};
    bool ok = read_entry(unpacker, archive, path, &content, error);
    if (ok)
        add_file(unpacker, path, &content);
    buffer_free(&content);
    return ok;
}

static bool take_entries(struct upload_unpacker *unpacker, struct archive *archive,
                         struct error *error)
{
    for (int number = 1;; number++) {
        struct archive_entry *entry;
        int status = archive_read_next_header(archive, &entry);
        if (status == ARCHIVE_EOF)
            return true;
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return fail_unreadable(archive, error);
        const char *path = archive_entry_pathname(entry);
        if (!path)
            return fail_usage(error, "entry %d of the archive has no name in UTF-8", number);
        if (number > UPLOAD_MOST_ENTRIES)
            return fail_file(error, path, "with this file, the archive has more than %d entries",
                             UPLOAD_MOST_ENTRIES);
        if (!take_entry(unpacker, archive, entry, error))
            return false;
    }
}

/* A name that a zip does not mark as UTF-8 is in code page 437, by the format's rule. */
static bool support_zip(struct archive *archive)
{
    if (archive_read_support_format_zip(archive) != ARCHIVE_OK)
        return false;
    /* If the system cannot convert from it, zips with other names are still read. */
    (void)archive_read_set_format_option(archive, "zip", "hdrcharset", "CP437");
    return true;
}

/* libarchive gives names in the thread's locale. */
static bool take_archive(struct upload_unpacker *unpacker, const struct buffer *bytes,
                         struct error *error)
{
    locale_t before = uselocale(utf8_locale());
    struct archive *archive = alloc_checked(archive_read_new());
    bool ok =
        (support_zip(archive) && archive_read_support_format_tar(archive) == ARCHIVE_OK
         && archive_read_support_filter_gzip(archive) == ARCHIVE_OK
         && archive_read_open_memory(archive, buffer_text(bytes), bytes->length) == ARCHIVE_OK)
        || fail_unreadable(archive, error);
    ok = ok && take_entries(unpacker, archive, error);
    archive_read_free(archive);
    uselocale(before);
    return ok;
}

static bool is_archive(const char *name)
{
    for (size_t i = 0; i < COUNT(archive_names); i++)
        if (fnmatch(archive_names[i], name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

/* If one folder holds every file, takes it out of their paths, sets `*name` and returns true. */
static bool strip_top_folder(struct build *build, char **name)
{
    const char *first = build->files[0].path, *slash = strchr(first, '/');
    size_t length = slash ? (size_t)(slash + 1 - first) : 0;
    for (size_t i = 1; i < build->file_count; i++)
        if (strncmp(build->files[i].path, first, length) != 0)
            return false;
    if (!slash)
        return false;
    free(*name);
    *name = alloc_slice(first, length - 1);
    for (size_t i = 0; i < build->file_count; i++) {
        char *path = build->files[i].path;
        memmove(path, path + length, strlen(path + length) + 1);
    }
    return true;
}

static bool take_files(struct upload_unpacker *unpacker, struct build *sent, struct error *error)
{
    for (size_t i = 0; i < sent->file_count; i++) {
        const char *path = without_leading_dots(sent->files[i].path);
        if (path_stays_inside(path) && is_left_out(path))
            continue;
        if (check_path(path, error))
            add_file(unpacker, path, &sent->files[i].content);
        else if (!is_dispensable(path))
            return false;
    }
    return true;
}

static bool keep_selected(struct build *all, struct build *build, struct error *error)
{
    bool *kept = upload_select(all), ok = true;
    size_t bytes = 0;
    for (size_t i = 0; ok && i < all->file_count; i++) {
        struct build_file *file = &all->files[i];
        if (!kept[i])
            continue;
        if ((bytes += file->content.length) > MOST_BYTES)
            ok = fail_file(error, file->path, "with this file, the bot comes to more than %d MiB",
                           UPLOAD_MOST_MIB);
        else if (build->file_count == UPLOAD_MOST_FILES)
            ok = fail_file(error, file->path, "with this file, the bot has more than %d files",
                           UPLOAD_MOST_FILES);
        else if ((ok = check_no_clash(build, file->path, error)))
            build_add_file(build, file->path, &file->content);
    }
    free(kept);
    return ok;
}

static bool has_content(const struct build *build)
{
    for (size_t i = 0; i < build->file_count; i++)
        if (build->files[i].content.length > 0)
            return true;
    return false;
}

bool upload_unpack(struct build *sent, struct build *build, char **folder_name, struct error *error)
{
    *folder_name = NULL;
    struct build all = {0};
    struct upload_unpacker unpacker = {.build = &all};
    bool ok = sent->file_count == 1 && is_archive(sent->files[0].path)
                  ? take_archive(&unpacker, &sent->files[0].content, error)
                  : take_files(&unpacker, sent, error);
    while (ok && all.file_count > 0 && !build_find_file(&all, JAVA_KIT_MAIN_FILE)
           && strip_top_folder(&all, folder_name))
        continue;
    ok = ok && (all.file_count == 0 || keep_selected(&all, build, error))
         && (build->file_count > 0 || fail_usage(error, "it holds no file that could be a bot"))
         && (has_content(build)
             || fail_usage(error, "it is empty; save the file, and send it again"));
    build_free(&all);
    return ok;
}
