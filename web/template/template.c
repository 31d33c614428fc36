#include "web/template/template.h"

#include "base/text.h"
#include "web/template/template_filters.h"

#include <stdlib.h>

enum { MAX_INCLUDE_DEPTH = 32 };

/* A tag's kind is its first character. */
enum node_kind {
    NODE_TEXT,
    NODE_VALUE,
    NODE_EACH = '#',
    NODE_IF = '?',
    NODE_UNLESS = '^',
    NODE_PARTIAL = '>',
    NODE_PARENT = '<',
    NODE_BLOCK = '$',
};

struct node {
    enum node_kind kind;
    int line;
    const char *text; /* for NODE_TEXT; borrowed from the file */
    size_t length;
    char *name;
    const char *equals;                   /* may be NULL; lies within `name`'s allocation */
    bool members;                         /* the name ended in ".*" */
    const struct filter *filter;          /* may be NULL */
    const struct template_file *included; /* for a partial or a parent */
    struct node *children, *next;
};

struct template_file {
    const char *path;
    struct node *nodes;
};

struct templates {
    struct template_file *files;
    size_t count;
};

/* Parsing. */

struct parser {
    const struct templates *templates;
    const char *at;
    int line;
    struct error *error;
};

static bool parse_nodes(struct parser *parser, struct node **list, const struct node *opener);

/* Returns NULL if there is no NAME.html. */
static const struct template_file *templates_find(const struct templates *templates,
                                                  const char *name)
{
    for (size_t i = 0; i < templates->count; i++) {
        const char *path = templates->files[i].path;
        if (text_starts_with(path, name) && text_equal(path + strlen(name), ".html"))
            return &templates->files[i];
    }
    return NULL;
}

static void move_to(struct parser *parser, const char *place)
{
    for (; parser->at < place; parser->at++)
        parser->line += *parser->at == '\n';
}

/* Ends `text` at the separator, and returns what followed it, or NULL. */
static char *cut_at(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool parse_name(struct parser *parser, struct node *node)
{
    if (node->kind == NODE_PARTIAL || node->kind == NODE_PARENT) {
        node->included = templates_find(parser->templates, node->name);
        return node->included || fail(parser->error, "there is no template '%s'", node->name);
    }
    const char *filter = node->kind == NODE_VALUE ? cut_at(node->name, "|") : NULL;
    if (node->kind == NODE_IF || node->kind == NODE_UNLESS)
        node->equals = cut_at(node->name, "=");
    node->members = node->kind == NODE_EACH && cut_at(node->name, ".*");
    if (!*node->name || strpbrk(node->name, " \n{|=*&"))
        return fail(parser->error, "'%s' is not a name", node->name);
    node->filter = filter ? filter_find(filter) : NULL;
    return !filter || node->filter || fail(parser->error, "there is no filter '%s'", filter);
}

static bool parse_tag(struct parser *parser, struct node *node, const char *tag, size_t length)
{
    bool has_sigil = strchr("#?^><$", *tag);
    node->kind = has_sigil ? (enum node_kind)tag[0] : NODE_VALUE;
    node->name = alloc_slice(tag + has_sigil, length - has_sigil);
    if (!parse_name(parser, node))
        return false;
    return node->kind == NODE_VALUE || node->kind == NODE_PARTIAL
           || parse_nodes(parser, &node->children, node);
}

static bool check_closer(struct parser *parser, const struct node *opener, const char *name,
                         size_t length)
{
    if (!opener)
        return fail(parser->error, "{{/%.*s}} closes nothing", (int)length, name);
    if (strlen(opener->name) == length && memcmp(opener->name, name, length) == 0)
        return true;
    return fail(parser->error, "{{/%.*s}} does not close '%s' of line %d", (int)length, name,
                opener->name, opener->line);
}

static struct node *append(struct node ***end, struct node node)
{
    struct node *added = **end = alloc_zeroed(1, sizeof node);
    *added = node;
    *end = &added->next;
    return added;
}

/* Reads up to the tag that closes `opener`, or to the end of the file if that is NULL. */
static bool parse_nodes(struct parser *parser, struct node **list, const struct node *opener)
{
    for (;;) {
        const char *open = strstr(parser->at, "{{");
        size_t length = open ? (size_t)(open - parser->at) : strlen(parser->at);
        if (length > 0)
            append(&list, (struct node){.kind = NODE_TEXT, .text = parser->at, .length = length});
        if (!open && opener)
            parser->line = opener->line;
        if (!open)
            return !opener || fail(parser->error, "'%s' is never closed", opener->name);
        move_to(parser, open);
        const char *tag = open + 2, *close = strstr(tag, "}}");
        if (!close)
            return fail(parser->error, "a tag lacks its }}");
        move_to(parser, close + 2);
        if (*tag == '/')
            return check_closer(parser, opener, tag + 1, (size_t)(close - tag - 1));
        if (*tag == '!')
            continue;
        struct node *node = append(&list, (struct node){.line = parser->line});
        if (!parse_tag(parser, node, tag, (size_t)(close - tag)))
            return false;
    }
}

struct templates *templates_parse(const struct embedded *files, struct error *error)
{
    struct templates *templates = alloc_zeroed(1, sizeof *templates);
    while (files[templates->count].path)
        templates->count++;
    templates->files = alloc_zeroed(templates->count, sizeof *templates->files);
    for (size_t i = 0; i < templates->count; i++)
        templates->files[i].path = files[i].path;
    for (size_t i = 0; i < templates->count; i++) {
        struct parser parser = {templates, files[i].bytes, 1, error};
        if (!parse_nodes(&parser, &templates->files[i].nodes, NULL)) {
            error_prefix(error, "template %s, line %d", files[i].path, parser.line);
            templates_free(templates);
            return NULL;
        }
    }
    return templates;
}

static void free_nodes(struct node *node)
{
    while (node) {
        struct node *next = node->next;
        free_nodes(node->children);
        free(node->name);
        free(node);
        node = next;
    }
}

void templates_free(struct templates *templates)
{
    if (!templates)
        return;
    for (size_t i = 0; i < templates->count; i++)
        free_nodes(templates->files[i].nodes);
    free(templates->files);
    free(templates);
}

/* Rendering. */

/* The value of a section, within those of the sections around it. */
struct scope {
    const cJSON *value;
    int number; /* in a loop, from 1; else 0 */
    const struct scope *outer;
};

/* A template being rendered, and the tag that included it. */
struct inclusion {
    const struct template_file *file;
    const struct node *tag;
    const struct inclusion *outer;
    int depth;
};

struct renderer {
    struct buffer *out;
    struct buffer unescaped;
    cJSON loop_value; /* the latest value of a name that starts with @ */
    struct error *error;
};

static bool render_nodes(struct renderer *renderer, const struct node *nodes,
                         const struct scope *scope, const struct inclusion *inclusion);

static const cJSON *member(const cJSON *value, const char *name, size_t length)
{
    if (cJSON_IsArray(value) && *name >= '0' && *name <= '9')
        return cJSON_GetArrayItem(value, (int)strtol(name, NULL, 10));
    for (const cJSON *child = cJSON_IsObject(value) ? value->child : NULL; child;
         child = child->next)
        if (*child->string == *name && strncmp(child->string, name, length) == 0
            && !child->string[length])
            return child;
    return NULL;
}

static const struct scope *innermost_loop(const struct scope *scope)
{
    while (scope && scope->number == 0)
        scope = scope->outer;
    return scope;
}

static const cJSON *loop_variable(cJSON *loop_value, const struct scope *loop, const char *name)
{
    if (!loop)
        return NULL;
    if (text_equal(name, "@key") && loop->value->string)
        *loop_value = (cJSON){.type = cJSON_String, .valuestring = loop->value->string};
    else if (text_equal(name, "@number"))
        *loop_value = (cJSON){.type = cJSON_Number, .valuedouble = loop->number};
    else if (text_equal(name, "@first"))
        *loop_value = (cJSON){.type = loop->number == 1 ? cJSON_True : cJSON_False};
    else
        return NULL;
    return loop_value;
}

static const cJSON *look_up(struct renderer *renderer, const struct scope *scope, const char *name)
{
    const struct scope *loop = innermost_loop(scope);
    if (*name == '@')
        return loop_variable(&renderer->loop_value, loop, name);
    size_t length = strcspn(name, ".");
    const cJSON *value = length == 0 ? scope->value : NULL;
    for (; length > 0 && scope && !value; scope = scope->outer)
        value = member(scope->value, name, length);
    for (name += length; name[0] && name[1]; name += length) {
        length = strcspn(++name, ".");
        const char *key = loop && text_equal(name, "@key") ? loop->value->string : NULL;
        value = key ? member(value, key, strlen(key)) : member(value, name, length);
    }
    return value;
}

static bool is_true(const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    if (text)
        return *text;
    if (cJSON_IsNumber(value))
        return value->valuedouble != 0;
    return cJSON_IsTrue(value) || (value && value->child);
}

static bool condition_holds(struct renderer *renderer, const struct node *node, const cJSON *value)
{
    if (!node->equals)
        return is_true(value);
    if (!value || cJSON_IsNull(value))
        return text_equal(node->equals, "null");
    buffer_set_length(&renderer->unescaped, 0);
    filter_plain(&renderer->unescaped, value);
    return text_equal(buffer_text(&renderer->unescaped), node->equals);
}

static void add_escaped(struct buffer *out, const char *text, size_t length)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    for (const char *at = text, *end = text + length; at < end;) {
        const char *start = at;
        uint32_t code = utf8_next(&at, end);
        if (code < COUNT(entities) && entities[code])
            buffer_add_text(out, entities[code]);
        else if (code == UTF8_REPLACEMENT)
            buffer_add_text(out, "\uFFFD");
        else
            buffer_add(out, start, (size_t)(at - start));
    }
}

static void render_value(struct renderer *renderer, const struct node *node, const cJSON *value)
{
    buffer_set_length(&renderer->unescaped, 0);
    filter_apply(node->filter, &renderer->unescaped, value);
    add_escaped(renderer->out, buffer_text(&renderer->unescaped), renderer->unescaped.length);
}

static bool render_each(struct renderer *renderer, const struct node *node,
                        const struct scope *scope, const struct inclusion *inclusion)
{
    const cJSON *value = look_up(renderer, scope, node->name);
    if (!is_true(value))
        return true;
    struct scope inner = {.value = value, .outer = scope};
    if (!cJSON_IsArray(value) && !node->members)
        return render_nodes(renderer, node->children, &inner, inclusion);
    for (inner.value = value->child; inner.value; inner.value = inner.value->next) {
        inner.number++;
        if (!render_nodes(renderer, node->children, &inner, inclusion))
            return false;
    }
    return true;
}

static bool render_included(struct renderer *renderer, const struct node *tag,
                            const struct scope *scope, const struct inclusion *outer)
{
    if (outer->depth == MAX_INCLUDE_DEPTH)
        return fail(renderer->error, "template %s, line %d: '%s' is included without end",
                    outer->file->path, tag->line, tag->name);
    struct inclusion inner = {tag->included, tag, outer, outer->depth + 1};
    return render_nodes(renderer, tag->included->nodes, scope, &inner);
}

/* The nearest including template that defines a block of this name overrides it. */
static bool render_block(struct renderer *renderer, const struct node *block,
                         const struct scope *scope, const struct inclusion *inclusion)
{
    for (const struct inclusion *includer = inclusion; includer->tag; includer = includer->outer)
        for (const struct node *override = includer->tag->children; override;
             override = override->next)
            if (override->kind == NODE_BLOCK && text_equal(override->name, block->name))
                return render_nodes(renderer, override->children, scope, includer->outer);
    return render_nodes(renderer, block->children, scope, inclusion);
}

static bool render_node(struct renderer *renderer, const struct node *node,
                        const struct scope *scope, const struct inclusion *inclusion)
{
    switch (node->kind) {
    case NODE_TEXT:
        buffer_add(renderer->out, node->text, node->length);
        return true;
    case NODE_VALUE:
        render_value(renderer, node, look_up(renderer, scope, node->name));
        return true;
    case NODE_EACH:
        return render_each(renderer, node, scope, inclusion);
    case NODE_IF:
    case NODE_UNLESS:
        if (condition_holds(renderer, node, look_up(renderer, scope, node->name))
            != (node->kind == NODE_IF))
            return true;
        return render_nodes(renderer, node->children, scope, inclusion);
    case NODE_BLOCK:
        return render_block(renderer, node, scope, inclusion);
    default:
        return render_included(renderer, node, scope, inclusion);
    }
}

static bool render_nodes(struct renderer *renderer, const struct node *nodes,
                         const struct scope *scope, const struct inclusion *inclusion)
{
    for (const struct node *node = nodes; node; node = node->next)
        if (!render_node(renderer, node, scope, inclusion))
            return false;
    return true;
}

bool template_render(const struct templates *templates, const char *name, const cJSON *data,
                     const cJSON *globals, struct buffer *out, struct error *error)
{
    struct inclusion top = {.file = templates_find(templates, name)};
    if (!top.file)
        return fail(error, "there is no template '%s'", name);
    struct scope outermost = {.value = globals}, scope = {.value = data, .outer = &outermost};
    struct renderer renderer = {.out = out, .error = error};
    bool ok = render_nodes(&renderer, top.file->nodes, &scope, &top);
    buffer_free(&renderer.unescaped);
    return ok;
}
