#include "base/json.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static void *allocate(size_t size)
{
    return alloc_checked(malloc(size ? size : 1));
}

void json_init(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = allocate, .free_fn = free});
}

cJSON *json_parse(const char *text)
{
    return cJSON_ParseWithOpts(text, NULL, true);
}

char *json_print(const cJSON *value)
{
    return alloc_checked(cJSON_PrintUnformatted(value));
}

void json_write(struct buffer *out, const cJSON *value)
{
    char *text = json_print(value);
    buffer_add_text(out, text);
    free(text);
}

static void write_character(struct buffer *out, uint32_t code)
{
    if (code == '"' || code == '\\')
        buffer_printf(out, "\\%c", (char)code);
    else if (code == '\n')
        buffer_add_text(out, "\\n");
    else if (code >= 0x20 && code < 0x7F)
        buffer_add_byte(out, (char)code);
    else if (code < 0x10000)
        buffer_printf(out, "\\u%04x", code);
    else
        buffer_printf(out, "\\u%04x\\u%04x", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
}

void json_write_string(struct buffer *out, const char *bytes, size_t length)
{
    buffer_add_byte(out, '"');
    for (const char *at = bytes; length > 0 && at < bytes + length;)
        write_character(out, utf8_next(&at, bytes + length));
    buffer_add_byte(out, '"');
}

cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_text(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

double json_number(const cJSON *object, const char *key)
{
    const cJSON *value = json_get(object, key);
    return cJSON_IsNumber(value) ? value->valuedouble : 0;
}

double json_number_or_nan(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(json_get(object, key));
}

int64_t json_integer(const cJSON *object, const char *key)
{
    double number = json_number(object, key);
    return fabs(number) < 0x1p63 ? (int64_t)number : 0;
}

bool json_flag(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

void json_set(cJSON *object, const char *key, cJSON *value)
{
    if (!value)
        value = cJSON_CreateNull();
    if (json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

void json_set_text(cJSON *object, const char *key, const char *text)
{
    json_set(object, key, text ? cJSON_CreateString(text) : NULL);
}

void json_set_number(cJSON *object, const char *key, double number)
{
    json_set(object, key, isfinite(number) ? cJSON_CreateNumber(number) : NULL);
}

void json_set_flag(cJSON *object, const char *key, bool flag)
{
    json_set(object, key, cJSON_CreateBool(flag));
}

cJSON *json_from_strings(const struct strings *strings)
{
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < strings->count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(strings->items[i]));
    return array;
}

struct strings json_to_strings(const cJSON *array)
{
    struct strings texts = {0};
    const cJSON *item;
    cJSON_ArrayForEach (item, array)
        if (cJSON_IsString(item))
            strings_add(&texts, item->valuestring);
    return texts;
}

cJSON *json_add_object(cJSON *array)
{
    cJSON *object = alloc_checked(cJSON_CreateObject());
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_add_numbers(cJSON *sums, const cJSON *addends)
{
    const cJSON *addend;
    cJSON_ArrayForEach (addend, addends)
        if (addend->string && cJSON_IsNumber(addend))
            json_set_number(sums, addend->string,
                            json_number(sums, addend->string) + addend->valuedouble);
}

cJSON *json_keep_if(bool ok, cJSON *value)
{
    if (ok)
        return value;
    cJSON_Delete(value);
    return NULL;
}
