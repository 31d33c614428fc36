#include "runner/starters/kit_zip.h"

#include "base/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A zip has local times, and make must not find the files to be from the future in any time
 * zone. */
enum { BACKDATE_S = 2 * 24 * 60 * 60 };

char *kit_folder_name(const struct starter *kit)
{
    return alloc_format("%s-solver", kit->language);
}

static la_ssize_t add_to_buffer(struct archive *zip, void *out, const void *bytes, size_t length)
{
    (void)zip;
    buffer_add(out, bytes, length);
    return (la_ssize_t)length;
}

static mode_t mode_of(const cJSON *file)
{
    if (text_equal(file->string, KIT_ADDRESS_FILE))
        return 0600;
    return text_starts_with(file->valuestring, "#!") ? 0755 : 0644;
}

static bool add_entry(struct archive *zip, const char *folder, const cJSON *file)
{
    char *path = alloc_format("%s/%s", folder, file->string);
    la_ssize_t length = (la_ssize_t)strlen(file->valuestring);
    struct archive_entry *entry = alloc_checked(archive_entry_new());
    archive_entry_set_pathname(entry, path);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, mode_of(file));
    archive_entry_set_size(entry, length);
    archive_entry_set_mtime(entry, time(NULL) - BACKDATE_S, 0);
    bool ok = archive_write_header(zip, entry) == ARCHIVE_OK
              && archive_write_data(zip, file->valuestring, (size_t)length) == length;
    archive_entry_free(entry);
    free(path);
    return ok;
}

bool starter_zip(const char *folder, const cJSON *files, struct buffer *out, struct error *error)
{
    /* By the locale, libarchive decides whether to mark names as UTF-8. */
    locale_t before = uselocale(utf8_locale());
    struct archive *zip = alloc_checked(archive_write_new());
    bool ok = archive_write_set_format_zip(zip) == ARCHIVE_OK
              && archive_write_set_bytes_in_last_block(zip, 1) == ARCHIVE_OK
              && archive_write_open(zip, out, NULL, add_to_buffer, NULL) == ARCHIVE_OK;
    for (const cJSON *file = files->child; ok && file; file = file->next)
        ok = add_entry(zip, folder, file);
    ok = (ok && archive_write_close(zip) == ARCHIVE_OK)
         || fail(error, "cannot pack %s: %s", folder, archive_error_string(zip));
    archive_write_free(zip);
    uselocale(before);
    return ok;
}

bool kit_zip(const struct starter *kit, const char *board_url, struct buffer *out,
             struct error *error)
{
    char *folder = kit_folder_name(kit), *address = alloc_format("%s\n", board_url);
    cJSON *files = starter_files(&(struct starter_copy){.starter = kit, .name = folder});
    json_set_text(files, KIT_ADDRESS_FILE, address);
    bool ok = starter_zip(folder, files, out, error);
    cJSON_Delete(files);
    free(address);
    free(folder);
    return ok;
}
