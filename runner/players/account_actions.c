#include "runner/players/account_actions.h"

#include "base/text.h"

struct account_form {
    struct accounts *accounts;
    struct uploads *uploads;
    struct host_request *request;
    const struct fields *fields;
    size_t player; /* if the action names one */
};

static bool set_registration(const struct account_form *form, struct error *error)
{
    return form_read_either(form->fields, "state", "open", "closed",
                            &form->accounts->registration->closed, error);
}

static bool set_join_code(const struct account_form *form, struct error *error)
{
    (void)error;
    accounts_set_join_code(form->accounts, fields_text(form->fields, "join_code"));
    return true;
}

static bool rename_player(const struct account_form *form, struct error *error)
{
    return accounts_rename(form->accounts, form->player, fields_text(form->fields, "name"), error);
}

static bool issue_link(const struct account_form *form, struct error *error)
{
    struct accounts *accounts = form->accounts;
    const char *replaces = fields_get(form->fields, "replaces");
    struct secret code = secret_player_code(form->request->form_id);
    if (!accounts_code_matches(accounts, form->player, code.text)) {
        if (replaces && !text_equal(replaces, accounts_code_tag(accounts, form->player).text))
            return fail_usage(error, "a newer link has been issued since then, and it still works");
        accounts_replace_code(accounts, form->player, &code);
    }
    form->request->issued.player_code = code;
    return true;
}

static bool remove_player(const struct account_form *form, struct error *error)
{
    (void)error;
    accounts_remove(form->accounts, form->player);
    return true;
}

static bool erase_emails(const struct account_form *form, struct error *error)
{
    (void)error;
    accounts_erase_emails(form->accounts);
    return true;
}

static bool revoke_links(const struct account_form *form, struct error *error)
{
    (void)error;
    struct secret *key = &form->request->issued.host_key;
    *key = secret_host_key(form->request->form_id);
    accounts_add_host_key(form->accounts, key, true);
    return true;
}

static bool switch_uploads(const struct account_form *form, struct error *error)
{
    bool on;
    return form_read_either(form->fields, "state", "off", "on", &on, error)
           && uploads_switch(form->uploads, on, error);
}

static const struct account_action {
    const char *name;
    bool (*run)(const struct account_form *form, struct error *error);
    enum { NAMES_NOBODY, NAMES_ANY_PLAYER, NAMES_PERSON } names;
} actions[] = {
    {"registration", set_registration, NAMES_NOBODY}, {"join-code", set_join_code, NAMES_NOBODY},
    {"rename", rename_player, NAMES_PERSON},          {"new-link", issue_link, NAMES_PERSON},
    {"remove", remove_player, NAMES_ANY_PLAYER},      {"erase-emails", erase_emails, NAMES_NOBODY},
    {"revoke-links", revoke_links, NAMES_NOBODY},     {"uploads", switch_uploads, NAMES_NOBODY},
};

static bool find_player(const struct account_action *action, const struct accounts *accounts,
                        const struct fields *fields, size_t *player, struct error *error)
{
    if (action->names == NAMES_NOBODY)
        return true;
    return form_read_player(fields, accounts, player, error)
           && (action->names == NAMES_ANY_PLAYER || !accounts->players->items[*player].house
               || fail_usage(error, "that cannot be done to a house bot"));
}

static const struct account_action *find_action(const struct accounts *accounts,
                                                const struct fields *fields, size_t *player,
                                                struct error *error)
{
    const char *name = fields_text(fields, "action");
    for (const struct account_action *action = actions; action < actions + COUNT(actions); action++)
        if (text_equal(action->name, name))
            return find_player(action, accounts, fields, player, error) ? action : NULL;
    error_set(error, ERROR_USAGE, "there is no action '%s'", name);
    return NULL;
}

bool account_action_check(const struct accounts *accounts, const struct fields *fields,
                          struct error *error)
{
    return find_action(accounts, fields, &(size_t){0}, error);
}

bool account_action_run(struct uploads *uploads, struct host_request *request, struct error *error)
{
    struct account_form form = {uploads->accounts, uploads, request, request->fields, NO_PLAYER};
    const struct account_action *action =
        find_action(form.accounts, form.fields, &form.player, error);
    return action && action->run(&form, error);
}
