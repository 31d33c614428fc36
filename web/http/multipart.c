#include "web/http/multipart.h"

#include "base/text.h"

#include <stdatomic.h>
#include <stdlib.h>

#define MOST_BYTES ((size_t)REQUEST_MAX_UPLOAD_MIB << 20)
/* The limit on all uploads in progress together. */
#define MOST_TOTAL_BYTES (8 * MOST_BYTES)
enum { PARSER_BYTES = 8192, MOST_FIELDS = 8, MOST_FIELD_BYTES = 256 };

static atomic_size_t total_bytes;

struct multipart {
    struct MHD_PostProcessor *parser;
    struct build files;
    struct fields fields;
    size_t bytes;
};

static bool fail_too_large(struct error *error)
{
    return fail_usage(error, "an upload can have %d MiB", REQUEST_MAX_UPLOAD_MIB);
}

static bool fail_malformed(struct error *error)
{
    return fail_usage(error, "send files as multipart/form-data, as curl -F bot=@FILE does");
}

/* Whatever exceeds the limits is dropped. */
static void take_field(struct fields *fields, const char *name, const char *bytes, size_t length)
{
    size_t count = fields->names.count;
    if (count == 0 || !text_equal(fields->names.items[count - 1], name)) {
        if (count == MOST_FIELDS)
            return;
        fields_add(fields, name, "");
    }
    char **value = &fields->values.items[fields->values.count - 1], *start = *value;
    int room = MOST_FIELD_BYTES - (int)strlen(start);
    *value = alloc_format("%s%.*s", start, length < (size_t)room ? (int)length : room, bytes);
    free(start);
}

static enum MHD_Result take_part(void *context, enum MHD_ValueKind kind, const char *field,
                                 const char *name, const char *type, const char *encoding,
                                 const char *bytes, uint64_t offset, size_t length)
{
    (void)kind, (void)type, (void)encoding;
    struct multipart *multipart = context;
    struct build *files = &multipart->files;
    if (!name && field && length > 0)
        take_field(&multipart->fields, field, bytes, length);
    if (!name || !*name)
        return MHD_YES;
    /* A file's first piece may be empty, and then its second starts at 0 too. */
    const struct build_file *last = files->file_count ? &files->files[files->file_count - 1] : NULL;
    if (!last || (offset == 0 && (last->content.length > 0 || !text_equal(last->path, name))))
        build_adopt_file(files, (struct build_file){.path = alloc_text(name)});
    if (length > 0)
        buffer_add(&files->files[files->file_count - 1].content, bytes, length);
    return files->file_count <= REQUEST_MAX_FILES ? MHD_YES : MHD_NO;
}

struct multipart *multipart_open(struct MHD_Connection *connection, struct error *error)
{
    const char *type = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Type");
    const char *size = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Content-Length");
    int64_t announced;
    if (size && text_to_integer(size, &announced) && announced > (int64_t)MOST_BYTES) {
        fail_too_large(error);
        return NULL;
    }
    struct multipart *multipart = alloc_zeroed(1, sizeof *multipart);
    if (type && text_starts_with(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA))
        multipart->parser =
            MHD_create_post_processor(connection, PARSER_BYTES, take_part, multipart);
    if (multipart->parser)
        return multipart;
    free(multipart);
    fail_malformed(error);
    return NULL;
}

static bool fail_to_parse(const struct multipart *multipart, struct error *error)
{
    return multipart->files.file_count > REQUEST_MAX_FILES
               ? fail_usage(error, "an upload can have %d files", REQUEST_MAX_FILES)
               : fail_malformed(error);
}

bool multipart_add(struct multipart *multipart, const char *piece, size_t length,
                   struct error *error)
{
    multipart->bytes += length;
    size_t total = atomic_fetch_add(&total_bytes, length) + length;
    if (multipart->bytes > MOST_BYTES)
        return fail_too_large(error);
    if (total > MOST_TOTAL_BYTES)
        return fail_usage(error, "many uploads are under way; try again in a minute");
    return MHD_post_process(multipart->parser, piece, length) == MHD_YES
           || fail_to_parse(multipart, error);
}

struct build *multipart_finish(struct multipart *multipart, struct error *error)
{
    bool is_whole = MHD_destroy_post_processor(multipart->parser) == MHD_YES;
    multipart->parser = NULL;
    if (is_whole && multipart->files.file_count > 0)
        return &multipart->files;
    fail_to_parse(multipart, error);
    return NULL;
}

void multipart_add_fields(const struct multipart *multipart, struct fields *form)
{
    for (size_t i = 0; i < multipart->fields.names.count; i++)
        fields_add(form, multipart->fields.names.items[i], multipart->fields.values.items[i]);
}

void multipart_close(struct multipart *multipart)
{
    if (!multipart)
        return;
    if (multipart->parser)
        MHD_destroy_post_processor(multipart->parser); /* its result no longer matters */
    total_bytes -= multipart->bytes;
    build_free(&multipart->files);
    fields_free(&multipart->fields);
    free(multipart);
}
